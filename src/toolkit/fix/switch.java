
/** Follows a Java source, and runs its program with each of the edits in JUGS_EDITS. */
class JugsEdit {
    /** How many more sites may be passed. It ends an endless loop, but not the process. */
    static long fuel = Long.getLong("jugs.fuel", Long.MAX_VALUE);
    static long used;
    /** Whether a site is known to have no part in this run's edit. */
    static final boolean[] IDLE = new boolean[20000];
    static final int NUMBER = choose();

    static boolean is(int number) {
        return number == NUMBER;
    }

    static boolean idle(int site) {
        if (--fuel < 0) throw new Error();
        return IDLE[site];
    }

    static boolean rest(int site) {
        IDLE[site] = true;
        return false;
    }

    /** As a branch of a conditional, it makes the compiler check each other branch's type alone. */
    static <T> T never() {
        return null;
    }

    /** Stands in for System.exit. */
    static void exit(int status) {
        if (System.getProperty("jugs.edit") == null) System.exit(status);
        System.setProperty("jugs.status", Integer.toString(status));
        throw new Error();
    }

    static int choose() {
        String[] numbers = System.getProperty("jugs.edit", System.getenv("JUGS_EDITS")).split(" ");
        if (numbers.length == 1) return Integer.parseInt(numbers[0]);
        java.io.PrintStream out = System.out;
        try {
            // A site takes about a tenth of a microsecond.
            long allowed = 4_000_000, slack = 10 * Long.parseLong(System.getenv("JUGS_SLACK"));
            for (String number : numbers) {
                out.print(run(number, allowed).replace('\0', '?') + '\0');
                out.flush();
                if (number.equals("0")) allowed = (used < allowed ? 3 * used : 0) + slack;
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
        return 0;
    }

    /** The program's output with its classes loaded anew, and the sign for how it ended. */
    static String run(String number, long fuel) {
        final int most = Integer.parseInt(System.getenv("JUGS_BYTES"));
        java.io.OutputStream output = new java.io.ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int start, int length) {
                if (count > most) throw new Error();
                super.write(bytes, start, length);
            }
        };
        System.setProperty("jugs.edit", number);
        System.clearProperty("jugs.status");
        System.setProperty("jugs.fuel", Long.toString(fuel));
        System.setIn(new java.io.ByteArrayInputStream(System.getenv("JUGS_INPUT").getBytes()));
        System.setOut(new java.io.PrintStream(output));
        java.net.URL[] build = {JugsEdit.class.getProtectionDomain().getCodeSource().getLocation()};
        try (java.net.URLClassLoader loader = new java.net.URLClassLoader(build, null)) {
            Class<?> program = loader.loadClass(System.getProperty("sun.java.command"));
            java.lang.reflect.Method main = program.getMethod("main", String[].class);
            java.lang.reflect.Field left = loader.loadClass(JugsEdit.class.getName()).getDeclaredField("fuel");
            main.setAccessible(true);
            left.setAccessible(true);
            int threads = Thread.activeCount();
            try {
                main.invoke(null, (Object) new String[0]);
                while (Thread.activeCount() > threads) Thread.sleep(1);
            } finally {
                used = fuel - left.getLong(null);
            }
            return output + "+";
        } catch (Exception | Error failure) {
            return output + ("0".equals(System.getProperty("jugs.status")) ? "+" : used > fuel ? "?" : "-");
        }
    }
}
