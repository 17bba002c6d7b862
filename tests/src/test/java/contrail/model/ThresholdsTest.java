package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import contrail.model.data.text.Units;
import contrail.model.rules.Threshold;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds docs/thresholds.md to the code. {@code tests/run golden} rewrites it. */
class ThresholdsTest {
    private static final String HEAD = """
            # Thresholds

            The parameters of the [rules](findings.md). This table is made from the constants that carry `@Threshold`.

            | Rule | Meaning | Value |
            |---|---|--:|
            """;

    @Test
    void theManualListsEveryThreshold() throws IOException, IllegalAccessException {
        List<String> rows = new ArrayList<>();
        for (JavaClass type : new ClassFileImporter().importPackages("contrail.model")) {
            for (JavaField field : type.getFields()) {
                if (field.isAnnotatedWith(Threshold.class)) {
                    rows.add(row(field.reflect()));
                }
            }
        }
        String table = HEAD + rows.stream().sorted().collect(Collectors.joining());
        Path manual = Path.of("..", "docs", "thresholds.md");
        if (Boolean.getBoolean("golden.rewrite")) {
            Files.writeString(manual, table);
        }
        assertThat(manual).hasContent(table);
    }

    private static String row(Field field) throws IllegalAccessException {
        field.setAccessible(true);
        Number number = (Number) field.get(null);
        String value = number.toString();
        if (field.getName().endsWith("NANOS")) {
            value = Units.duration(number.longValue());
        } else if (field.getName().endsWith("BYTES")) {
            value = Units.bytes(number.longValue());
        }
        Threshold threshold = field.getAnnotation(Threshold.class);
        return "| `%s` | %s | %s |\n".formatted(threshold.rule(), threshold.meaning(), value);
    }
}
