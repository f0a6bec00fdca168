// Pours each way until B holds C, and leaves a space at the end of each line.
import java.util.*;

public class Main {
    static List<Integer> pour(int[] size, int from, int c) {
        List<Integer> codes = new ArrayList<>();
        int[] level = {0, 0};
        int to = 1 - from;
        while (level[1] != c) {
            if (level[from] == 0) {
                level[from] = size[from];
                codes.add(1 + from);
            } else if (level[to] == size[to]) {
                level[to] = 0;
                codes.add(3 + to);
            } else {
                int amount = Math.min(level[from], size[to] - level[to]);
                level[from] -= amount;
                level[to] += amount;
                codes.add(6 - from);
            }
        }
        return codes;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int[] size = {in.nextInt(), in.nextInt()};
            int c = in.nextInt();
            List<Integer> one = pour(size, 0, c), other = pour(size, 1, c);
            List<Integer> best = one.size() < other.size() ? one : other;
            StringBuilder line = new StringBuilder(best.size() + " ");
            for (int code : best) line.append(code).append(' ');
            System.out.println(line);
        }
    }
}
