package contrail.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import contrail.fixtures.Cli;
import contrail.fixtures.Examples;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.Findings;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import contrail.model.export.sql.QueryExamples;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;

/** Makes the manual's references from the declarations, and holds them to those. {@code tests/run golden} rewrites them. */
class ReferenceTest {
    private static final Path DOCS = Path.of("..", "docs");
    private static final int MOST_WORDS = 20_000;

    /** An option or a column that so many commands or tables have is explained once. */
    private static final int COMMON = 5;

    private static final int LINE_LENGTH = 130;

    /** The options without which a command lacks some of its tables. */
    private static final Map<String, String> QUESTIONS = Map.of(
            "stacks",
                    "--split pool --callers java.lang.Thread.runWith --callees java.lang.Thread.run --lines java.lang.Thread.run",
            "modules",
                    "--from-module ALL-UNNAMED --package sun.nio.ch --baseline ../app/src/main/resources/contrail/app/sample/shop.jfr",
            "compare", "--baseline-to 2s --from 3s");

    @Test
    void theCommandsAreCurrent() throws IOException {
        Map<String, CommandSpec> commands = new LinkedHashMap<>();
        Subcommands.names()
                .forEach(name -> commands.put(name, Subcommands.make(name).getCommandSpec()));
        Set<String> common = common(commands.values().stream().flatMap(command -> options(command).stream()));
        StringBuilder page = new StringBuilder("""
        # Commands

        This page is made from the commands themselves. [Command line](cli.md) has examples, and says how to read the JSON.
        Commands that read files take these options:

        """);
        common.forEach(option -> page.append(item(option)));
        for (Map.Entry<String, CommandSpec> command : commands.entrySet()) {
            page.append("\n## ").append(command.getKey()).append("\n\n");
            page.append(
                    wrapped(String.join(" ", command.getValue().usageMessage().description()), ""));
            List<String> own = options(command.getValue()).stream()
                    .filter(option -> !common.contains(option))
                    .toList();
            page.append(own.isEmpty() ? "" : "\n");
            own.forEach(option -> page.append(item(option)));
            if (command.getValue().findOption("--table") != null
                    && command.getValue().findOption("--demo") != null) {
                page.append(keys(command.getKey()));
            }
        }
        hold("commands.md", page);
    }

    @Test
    void theTablesAreCurrent() throws IOException {
        List<Table<?>> tables = Catalog.of("", Scope.of(Examples.quiet()), TextOptions.masked(ZoneOffset.UTC)).stream()
                .filter(table -> !table.isEventType())
                .toList();
        Set<String> common = common(
                tables.stream().flatMap(table -> table.columns().stream()).map(ReferenceTest::column));
        StringBuilder page = new StringBuilder("""
        # Tables

        This page is made from the declarations of the [SQL](sql.md) tables. They exist for every file, and are empty where it has
        nothing for them. These columns recur:

        """);
        common.forEach(column -> page.append(item(column)));
        for (Table<?> table : tables) {
            page.append("\n## ")
                    .append(table.name())
                    .append("\n\n")
                    .append(wrapped(sentence(table.meaning()), ""))
                    .append('\n');
            Map<Boolean, List<TableColumn<?>>> columns = table.columns().stream()
                    .skip(1)
                    .collect(Collectors.partitioningBy(column -> common.contains(column(column)) || isPlain(column)));
            if (!columns.get(true).isEmpty()) {
                page.append(item(quoted(columns.get(true).stream().map(TableColumn::name))));
            }
            columns.get(false).forEach(column -> page.append(item(column(column))));
        }
        hold("tables.md", page);
    }

    @Test
    void theRulesAreCurrent() throws IOException, IllegalAccessException {
        Map<String, List<String>> thresholds = thresholds();
        StringBuilder page = new StringBuilder("""
        # Rules

        This page is made from the rules themselves. A rule warns unless it says otherwise, and [Findings](findings.md) explains
        the ranking. The rules about stalls share these thresholds:

        """);
        thresholds.remove("stalls").forEach(threshold -> page.append(item(threshold)));
        for (Rule rule : Findings.RULES) {
            assertThat(rule.description()).as(rule.id()).endsWith(".");
            page.append('\n').append(wrapped("**`" + rule.id() + "`** " + rule.description(), ""));
            List<String> own = Objects.requireNonNullElse(thresholds.remove(rule.id()), List.of());
            page.append(own.isEmpty() ? "" : "\n");
            own.forEach(threshold -> page.append(item(threshold)));
        }
        assertThat(thresholds).as("thresholds of no rule").isEmpty();
        hold("rules.md", page);
    }

    @Test
    void theExamplesAreThoseOfTheQueryPage() throws IOException {
        StringBuilder page = new StringBuilder(
                "# Queries\n\nThis page is made from the examples of the Query page. [SQL](sql.md) explains the tables.\n");
        QueryExamples.all()
                .forEach(example ->
                        page.append("\n## %s\n\n```sql\n%s\n```\n".formatted(example.title(), example.sql())));
        hold("queries.md", page);
    }

    @Test
    void theManualStaysShort() throws IOException {
        long words = 0;
        try (DirectoryStream<Path> pages = Files.newDirectoryStream(DOCS, "*.md")) {
            for (Path page : pages) {
                words += Pattern.compile("\\S+")
                        .matcher(Files.readString(page))
                        .results()
                        .count();
            }
        }
        assertThat(words).isLessThanOrEqualTo(MOST_WORDS);
    }

    private static List<String> options(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.hidden())
                .map(option -> {
                    String value = option.arity().max() > 0 ? " " + option.paramLabel() : "";
                    return "`" + option.longestName() + value + "`: " + String.join(" ", option.description());
                })
                .toList();
    }

    /** The keys of the command's JSON for the sample, and the columns of those that are tables. */
    private static String keys(String command) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of(command, "--demo"));
        if (QUESTIONS.containsKey(command)) {
            arguments.addAll(List.of(QUESTIONS.get(command).split(" ")));
        }
        StringBuilder tables = new StringBuilder();
        List<String> values = new ArrayList<>();
        for (Map.Entry<String, JsonNode> key : Cli.json(arguments.toArray()).properties()) {
            Set<String> columns = new LinkedHashSet<>();
            (key.getValue().isArray() ? key.getValue().path(0) : key.getValue())
                    .fieldNames()
                    .forEachRemaining(columns::add);
            if (columns.isEmpty() && key.getValue().isArray()) {
                Object[] asCsv = Stream.concat(arguments.stream(), Stream.of("--csv", "--table", key.getKey()))
                        .toArray();
                Cli.run(asCsv).out().lines().limit(1).forEach(header -> columns.addAll(List.of(header.split(","))));
            }
            if (columns.isEmpty()) {
                values.add(key.getKey());
            } else {
                tables.append(item("`" + key.getKey() + "`: " + String.join(", ", columns)));
            }
        }
        return "\n" + wrapped("Its JSON has " + quoted(values.stream().sorted()) + ", and:", "") + "\n" + tables;
    }

    private static Map<String, List<String>> thresholds() throws IllegalAccessException {
        Map<String, List<String>> byRule = new HashMap<>();
        List<JavaClass> types = new ClassFileImporter()
                .importPackages("contrail.model").stream()
                        .sorted(Comparator.comparing(JavaClass::getName))
                        .toList();
        for (JavaClass type : types) {
            for (java.lang.reflect.Field field : type.reflect().getDeclaredFields()) {
                if (field.getAnnotation(Threshold.class) instanceof Threshold threshold) {
                    byRule.computeIfAbsent(threshold.rule(), _ -> new ArrayList<>())
                            .add(threshold.meaning() + ": " + valueOf(field));
                }
            }
        }
        return byRule;
    }

    private static String valueOf(java.lang.reflect.Field field) throws IllegalAccessException {
        field.setAccessible(true);
        Number number = (Number) field.get(null);
        if (field.getName().endsWith("NANOS")) {
            return Units.duration(number.longValue());
        }
        return field.getName().contains("BYTES") ? Units.bytes(number.longValue()) : number.toString();
    }

    private static String column(TableColumn<?> column) {
        return "`" + column.name() + "`: " + sentence(column.meaning());
    }

    /** A meaning of one word says no more than the name. */
    private static boolean isPlain(TableColumn<?> column) {
        return !column.meaning().contains(" ");
    }

    private static Set<String> common(Stream<String> lines) {
        Map<String, Long> counts =
                lines.collect(Collectors.groupingBy(line -> line, LinkedHashMap::new, Collectors.counting()));
        counts.values().removeIf(count -> count < COMMON);
        return counts.keySet();
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    private static String quoted(Stream<String> names) {
        return names.map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    }

    private static String item(String text) {
        return wrapped("- " + text, "  ");
    }

    private static String wrapped(String text, String indent) {
        Pattern line = Pattern.compile("(.{1," + LINE_LENGTH + "})(?: |$)");
        return line.matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.joining("\n" + indent, "", "\n"));
    }

    private static void hold(String name, StringBuilder page) throws IOException {
        if (Boolean.getBoolean("golden.rewrite")) {
            Files.writeString(DOCS.resolve(name), page);
        }
        assertThat(DOCS.resolve(name)).hasContent(page.toString());
    }
}
