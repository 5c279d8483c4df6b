// Calls a Solution's method on each case that it reads, and writes a line for each.

import java.io.*;
import java.lang.reflect.*;
import java.util.Arrays;

public class Harness {
    static StreamTokenizer cases = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        if (cases.nextToken() == StreamTokenizer.TT_EOF) System.exit(0);
        return (int) cases.nval;
    }

    static Object point(Class<?> type) throws Exception {
        Constructor<?> make = type.getDeclaredConstructor(int.class, int.class);
        make.setAccessible(true);
        return make.newInstance(next(), next());
    }

    static Object[] arguments(Class<?>[] types) throws Exception {
        int rows = next(), cols = next();
        if (types.length == 4) return new Object[] {rows, cols, next(), next()};
        int[][] numbers = new int[rows][cols];
        boolean[][] flags = new boolean[rows][cols];
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++) flags[row][col] = (numbers[row][col] = next()) == 1;
        return new Object[] {types[0] == int[][].class ? numbers : flags, point(types[1]), point(types[2])};
    }

    static void serve(String name, PrintStream answers) throws Exception {
        Class<?> solution = Class.forName("Solution");
        int wanted = name.equals("tourOfKnight") ? 4 : 3;
        Method method = Arrays.stream(solution.getDeclaredMethods())
            .filter(one -> one.getName().equals(name) && one.getParameterCount() == wanted)
            .findFirst().orElseThrow(() -> new NoSuchMethodException(name));
        Constructor<?> make = solution.getDeclaredConstructor();
        method.setAccessible(true);
        make.setAccessible(true);
        answers.println("ready");
        while (true) {
            Object answer = method.invoke(make.newInstance(), arguments(method.getParameterTypes()));
            answers.println(answer instanceof Object[] ? Arrays.deepToString((Object[]) answer) : answer);
        }
    }

    public static void main(String[] args) {
        PrintStream answers = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        new Thread(null, () -> {
            try {
                serve(args[0], answers);
            } catch (Throwable thrown) {
                Throwable error = thrown.getCause() == null ? thrown : thrown.getCause();
                System.err.println(error);
                Arrays.stream(error.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("Solution"))
                    .limit(6).forEach(frame -> System.err.println("  at " + frame));
                System.exit(1);
            }
        }, "solution", 1 << 28).start();
    }
}
