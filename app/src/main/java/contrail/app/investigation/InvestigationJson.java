package contrail.app.investigation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import contrail.app.files.AtomicFileWriter;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and writes the file. The message of every failure is a sentence for the user. */
public final class InvestigationJson {
    private static final int MOST_MEGABYTES = 64;
    private static final long MOST_BYTES = (long) MOST_MEGABYTES << 20;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(times())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private InvestigationJson() {}

    public static Investigation read(Path file) throws IOException {
        if (Files.size(file) > MOST_BYTES) {
            throw new IOException("An investigation may have at most " + MOST_MEGABYTES + " MB.");
        }
        try {
            JsonNode root = JSON.readTree(Files.readAllBytes(file));
            checkVersion(root.path(InvestigationFiles.VERSION_KEY));
            return JSON.treeToValue(root, Investigation.class);
        } catch (JsonProcessingException e) {
            throw damaged(reason(e));
        } catch (CharConversionException e) {
            throw damaged("it is not text");
        }
    }

    /** The inputs are never written over. */
    public static void write(Investigation investigation, Path target, Collection<Path> inputs) throws IOException {
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter layout =
                new DefaultPrettyPrinter().withObjectIndenter(lines).withArrayIndenter(lines);
        byte[] bytes = (JSON.writer(layout).writeValueAsString(investigation) + "\n").getBytes(UTF_8);
        if (bytes.length > MOST_BYTES) {
            throw new IOException("An investigation may have at most " + MOST_MEGABYTES + " MB. Select fewer threads.");
        }
        AtomicFileWriter.write(target, inputs, out -> out.write(bytes));
    }

    private static void checkVersion(JsonNode version) throws IOException {
        if (!version.isIntegralNumber() || version.asDouble() < 1) {
            throw damaged("it has no version");
        } else if (version.asDouble() > Investigation.VERSION) {
            throw new IOException("This investigation has version " + version + ", and this Contrail reads version "
                    + Investigation.VERSION + ". Open it with a newer Contrail.");
        }
    }

    private static IOException damaged(String reason) {
        return new IOException("This investigation is damaged: " + reason + ".");
    }

    private static String reason(JsonProcessingException failure) {
        if (failure instanceof ValueInstantiationException
                && failure.getCause() instanceof IllegalArgumentException check) {
            return String.valueOf(check.getMessage());
        } else if (failure instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            String keys = mapping.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            return "\"" + keys + "\" has a wrong value";
        }
        JsonLocation where = failure.getLocation();
        return "it is cut short or is not JSON" + (where == null ? "" : ", at line " + where.getLineNr());
    }

    private static SimpleModule times() {
        SimpleModule module = new SimpleModule();
        addAsText(module, Instant.class, Instant::parse);
        addAsText(module, LocalDate.class, LocalDate::parse);
        addAsText(module, ZoneOffset.class, ZoneOffset::of);
        addAsText(module, ZoneId.class, InvestigationJson::zoneIfKnown);
        return module;
    }

    /** The sender's JVM may know newer zones than this one. */
    private static @Nullable ZoneId zoneIfKnown(String id) {
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static <T> void addAsText(SimpleModule module, Class<T> type, Function<String, @Nullable T> parse) {
        module.addSerializer(type, ToStringSerializer.instance);
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public @Nullable T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return parse.apply(context.readValue(parser, String.class));
            }
        });
    }
}
