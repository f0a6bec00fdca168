
/** Follows a Java source, and runs its program with each of the edits in JUGS_EDITS. */
class JugsEdit {
    /** How many more switches may be passed. It ends an endless loop, but not the process. */
    static long fuel = Long.getLong("jugs.fuel", Long.MAX_VALUE);
    static long used;
    static final int NUMBER = choose();

    static boolean is(int number) {
        if (--fuel < 0) throw new Error();
        return number == NUMBER;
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
            run("0", 10_000_000);
            long ample = 2_000_000 + (used < 10_000_000 ? 5 * used : 0);
            out.print('\0');
            for (String number : numbers) {
                out.print(run(number, ample).replace('\0', '?') + '\0');
                out.flush();
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
        return 0;
    }

    /** The program's output with its classes loaded anew. It is empty if the program fails. */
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
            return output.toString();
        } catch (Exception | Error failure) {
            return "0".equals(System.getProperty("jugs.status")) ? output.toString() : "";
        }
    }
}
