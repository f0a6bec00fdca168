// Right: breadth-first search, in a public class whose name is not the file's.
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Scanner;
import java.util.Set;

public class Main {
    static final String[] NAMES = {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"};

    static class Node {
        final int a, b, move;
        final Node parent;

        Node(int a, int b, int move, Node parent) {
            this.a = a;
            this.b = b;
            this.move = move;
            this.parent = parent;
        }
    }

    static Node search(int capA, int capB, int goal) {
        Set<Integer> seen = new HashSet<>();
        Queue<Node> queue = new ArrayDeque<>();
        seen.add(0);
        Node node = new Node(0, 0, -1, null);
        while (node.a != goal && node.b != goal) {
            int a = node.a, b = node.b;
            int ab = Math.min(a, capB - b), ba = Math.min(b, capA - a);
            int[] nextA = {capA, a, 0, a, a - ab, a + ba};
            int[] nextB = {b, capB, b, 0, b + ab, b - ba};
            for (int m = 0; m < 6; m++) {
                if (seen.add(nextA[m] * (capB + 1) + nextB[m])) {
                    queue.add(new Node(nextA[m], nextB[m], m, node));
                }
            }
            node = queue.remove();
        }
        return node;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            Node node = search(in.nextInt(), in.nextInt(), in.nextInt());
            ArrayDeque<String> lines = new ArrayDeque<>();
            for (; node.parent != null; node = node.parent) {
                lines.addFirst(NAMES[node.move]);
            }
            lines.addLast("success");
            System.out.println(String.join("\n", lines));
        }
    }
}
