package contrail.model.export.sql;

import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Collectors;

/** Names and paths as parts of a statement. */
final class Quoted {
    private Quoted() {}

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String text(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String list(Collection<String> texts) {
        return texts.stream().map(Quoted::text).collect(Collectors.joining(", ", "[", "]"));
    }

    /** DuckDB takes every path that it reads for a pattern. This is the one that matches only the file. */
    static String pattern(Path file) {
        return file.toString().replaceAll("[*?\\[]", "[$0]");
    }
}
