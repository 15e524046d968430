public class Oppgave1 {
    public static void main(String[] args) {
        LeftistHeap heap = new LeftistHeap();
        System.out.println(heap);
    }
}
