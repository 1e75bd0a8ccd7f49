import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * Compiles and plays for {@code .ci/sabotage}, since starting two JVMs for each row would cost more than its seeds.
 * Each line of input is a command, with tabs between its words, and is followed by a last line of "ok" or "failed".
 *
 * <ul>
 *   <li>{@code compile ARGUMENT...} runs javac.
 *   <li>{@code play CLASS_PATH MAIN_CLASS ARGUMENT...} runs a program in a class loader of its own.
 * </ul>
 */
class Player {
    public static void main(String[] args) throws Exception {
        var commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            String[] words = line.split("\t");
            boolean worked = words[0].equals("compile")
                    ? ToolProvider.getSystemJavaCompiler().run(null, null, null, from(1, words)) == 0
                    : play(words[1].split(":"), words[2], from(3, words));
            System.out.println(worked ? "ok" : "failed");
        }
    }

    private static boolean play(String[] classPath, String mainClass, String[] args) throws Exception {
        URL[] urls = new URL[classPath.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = Path.of(classPath[i]).toUri().toURL();
        }
        try (var loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
            loader.loadClass(mainClass).getMethod("main", String[].class).invoke(null, (Object) args);
            return true;
        } catch (ReflectiveOperationException e) {
            e.printStackTrace();
            return false;
        }
    }

    private static String[] from(int first, String[] words) {
        return Arrays.copyOfRange(words, first, words.length);
    }
}
