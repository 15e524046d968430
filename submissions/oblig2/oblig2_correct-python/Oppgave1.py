import sys

sys.setrecursionlimit(10**6)


class Node:
    def __init__(self, key):
        self.key, self.children, self.npl = key, [None, None], 0

    def short(self):
        return int(npl(self.children[1]) < npl(self.children[0]))


def npl(node):
    return node.npl if node else -1


def merge(a, b):
    if not a or not b:
        return a or b
    root, other = (a, b) if a.key < b.key else (b, a)
    side = root.short()
    root.children[side] = merge(root.children[side], other)
    root.npl = min(map(npl, root.children)) + 1
    return root


def build(line):
    heap = None
    for key in line.split():
        heap = merge(Node(int(key)), heap)
    return heap


with open(sys.argv[1]) as file:
    root = merge(build(file.readline()), build(file.readline()))

words, stack, node = [], [], root
while stack or node:
    if node:
        stack.append(node)
        node = node.children[0]
    else:
        words.append(stack[-1].key)
        node = stack.pop().children[1]
words.append("-")
while root:
    words.append(root.key)
    root = root.children[root.short()]

with open(sys.argv[2], "w") as file:
    print(*words, file=file)
