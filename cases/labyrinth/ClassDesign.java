import java.io.File;
import java.io.FileNotFoundException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.Stream;

/** Checks the design rule that its argument names, and prints "ok" or how the rule is broken. */
public class ClassDesign {
    private static class Broken extends Exception {
        Broken(String how) {
            super(how);
        }
    }

    public static void main(String[] args) throws IllegalAccessException {
        try {
            check(args[0]);
            System.out.println("ok");
        } catch (Broken broken) {
            System.out.println(broken.getMessage());
        }
    }

    private static void check(String rule) throws Broken, IllegalAccessException {
        switch (rule) {
            case "abstract":
                require(Modifier.isAbstract(find("Rute").getModifiers()) && !find("Rute").isInterface(),
                        "Rute is not an abstract class.");
                break;
            case "sign":
                require(methods("Rute", "tilTegn").anyMatch(ClassDesign::isAbstractSign),
                        "Rute does not declare abstract char tilTegn().");
                break;
            case "search":
                for (String name : new String[] {"gaa", "finnUtvei"}) {
                    require(methods("Rute", name).count() > 0, "Rute has no method " + name + ".");
                }
                break;
            case "colours":
                requireParent("HvitRute", "Rute");
                requireParent("SortRute", "Rute");
                break;
            case "opening":
                requireParent("Aapning", "HvitRute");
                break;
            case "constructors":
                require(Arrays.stream(find("Labyrint").getDeclaredConstructors())
                                .allMatch(it -> it.isSynthetic() || Modifier.isPrivate(it.getModifiers())),
                        "Labyrint has a constructor that is not private.");
                break;
            case "grid":
                Class<?> cell = find("Rute");
                require(Arrays.stream(find("Labyrint").getDeclaredFields())
                                .anyMatch(field -> isGridOf(cell, field.getType())),
                        "Labyrint has no field of the type Rute[][].");
                break;
            case "text":
                require(methods("Labyrint", "toString").anyMatch(it -> it.getParameterCount() == 0),
                        "Labyrint does not override toString().");
                break;
            case "factory":
                factory();
                break;
            case "missing-file":
                requireExceptionToPass(factory());
                break;
            default:
                throw new IllegalArgumentException("there is no rule " + rule);
        }
    }

    private static boolean isAbstractSign(Method method) {
        return Modifier.isAbstract(method.getModifiers())
                && method.getReturnType() == char.class
                && method.getParameterCount() == 0;
    }

    private static boolean isGridOf(Class<?> cell, Class<?> type) {
        return type.isArray() && type.getComponentType().getComponentType() == cell;
    }

    private static void requireParent(String child, String parent) throws Broken {
        Class<?> heir = find(child);
        require(find(parent).isAssignableFrom(heir), child + " does not extend " + parent + ".");
    }

    private static Method factory() throws Broken {
        Class<?> maze = find("Labyrint");
        return methods("Labyrint", "lesFraFil")
                .filter(it -> Modifier.isStatic(it.getModifiers()) && it.getReturnType() == maze)
                .filter(it -> Arrays.equals(it.getParameterTypes(), new Class<?>[] {File.class}))
                .findAny()
                .orElseThrow(() -> new Broken("Labyrint has no static Labyrint lesFraFil(File)."));
    }

    private static void requireExceptionToPass(Method factory) throws Broken, IllegalAccessException {
        String advice = " It must let the FileNotFoundException through.";
        factory.setAccessible(true);
        // A handler that calls System.exit never comes back here, and its status is not a crash.
        Thread onExit = new Thread(() -> {
            System.out.println("lesFraFil ends the program when the file is missing." + advice);
            System.out.flush();
            Runtime.getRuntime().halt(0);
        });
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            factory.invoke(null, new File("no such maze"));
            throw new Broken("lesFraFil returns when the file is missing." + advice);
        } catch (InvocationTargetException thrown) {
            String name = thrown.getCause().getClass().getSimpleName();
            require(thrown.getCause() instanceof FileNotFoundException,
                    "lesFraFil throws " + name + " when the file is missing." + advice);
        } finally {
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
    }

    private static Stream<Method> methods(String owner, String name) throws Broken {
        return Arrays.stream(find(owner).getDeclaredMethods()).filter(it -> it.getName().equals(name));
    }

    /** This class is moved into the hand-in's package, so it looks beside itself. */
    private static Class<?> find(String name) throws Broken {
        String home = ClassDesign.class.getPackageName();
        try {
            return Class.forName(home.isEmpty() ? name : home + "." + name, false,
                    ClassDesign.class.getClassLoader());
        } catch (ClassNotFoundException missing) {
            throw new Broken("There is no top-level class " + name + " beside the main program.");
        }
    }

    private static void require(boolean holds, String otherwise) throws Broken {
        if (!holds) {
            throw new Broken(otherwise);
        }
    }
}
