package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TOP/repo/src/a          | src/a
            TOP/alias/src/new/a     | src/new/a
            ./src//a                | src/a
            TOP/repo/src/../top.txt | top.txt
            src/../../secret        | TOP/secret
            TOP/repo-other/a        | TOP/repo-other/a
            .                       | TOP/repo
            ~/a                     | TOP/repo/~/a
            src/up/a                | src/up/a (which leads to a)
            src/out/a               | src/out/a (which leads to TOP/outside/a)
            dangling                | dangling (which leads to TOP/missing)
            src/out/../a            | src/out/../a (which leads to TOP/a or src/a)
            loop                    | loop (which could not be followed)
            """)
    void aNameSaysWhereTheFileIs(String path, String name, @TempDir Path temporary) throws IOException {
        Path top = temporary.toRealPath();
        Path repo = top.resolve("repo");
        Path src = Files.createDirectories(repo.resolve("src"));
        Files.createSymbolicLink(src.resolve("up"), Path.of(".."));
        Files.createSymbolicLink(src.resolve("out"), Files.createDirectory(top.resolve("outside")));
        Files.createSymbolicLink(repo.resolve("dangling"), top.resolve("missing"));
        Files.createSymbolicLink(repo.resolve("loop"), Path.of("loop"));
        FileNames names = new FileNames(new Folder(Files.createSymbolicLink(top.resolve("alias"), repo)));

        assertThat(names.of(path.replace("TOP", top.toString()))).isEqualTo(name.replace("TOP", top.toString()));
    }
}
