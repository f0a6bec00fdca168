import java.util.Scanner;

class Jug {
    private String name;
    private int capacity;
    private int water;

    public Jug(String name, int capacity) {
        this.name = name;
        this.capacity = capacity;
        this.water = 0;
    }

    public int getWater() {
        return water;
    }

    public boolean isFull() {
        return water == capacity;
    }

    public String fill() {
        water = capacity;
        return "fill " + name;
    }

    public String empty() {
        water = 0;
        return "empty " + name;
    }

    // pour as much as possible into the other jug
    public String pourInto(Jug other) {
        int amount = Math.min(water, other.capacity - other.water);
        water -= amount;
        other.water += amount;
        return "pour " + name + " " + other.name;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        while (sc.hasNextInt()) {
            Jug a = new Jug("A", sc.nextInt());
            Jug b = new Jug("B", sc.nextInt());
            int target = sc.nextInt();
            StringBuilder sb = new StringBuilder();
            while (b.getWater() != target) {
                if (b.getWater() == 0) {
                    sb.append(b.fill());
                } else if (a.isFull()) {
                    sb.append(a.empty());
                } else {
                    sb.append(b.pourInto(a));
                }
                sb.append("\n");
            }
            sb.append("success");
            System.out.println(sb.toString());
        }
        sc.close();
    }
}
