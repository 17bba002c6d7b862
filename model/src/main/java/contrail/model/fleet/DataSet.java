package contrail.model.fleet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where things lie in a data set's folder. */
public record DataSet(Path folder) {
    /** It rises only when a table or column changes its meaning. New tables and columns leave it as it is. */
    static final int SCHEMA_VERSION = 1;

    static final String RECORDINGS = "recordings";
    static final String FILE_NAME = "data.parquet";
    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** Spark and Trino pass over names that begin with an underscore, and no table's name does. */
    private static final String OWN_FOLDER = "_contrail";

    public static boolean isAt(Path folder) {
        return Files.isDirectory(folder.resolve(OWN_FOLDER));
    }

    Path own(String name) {
        return folder.resolve(OWN_FOLDER).resolve(name);
    }

    Path versionFile() {
        return own("schema-version");
    }

    Path receiptFile(String content) {
        return own("receipts").resolve(content + ".json");
    }

    Path partition(String table, String recording) {
        return folder.resolve(table).resolve("recording=" + recording);
    }

    /** A data set without a version is just being made. */
    void checkVersion() throws IOException {
        if (!Files.exists(versionFile())) {
            return;
        }
        int version = read(versionFile(), Integer.class);
        if (version > SCHEMA_VERSION) {
            throw new IOException(folder + " has schema version " + version + ", and this Contrail knows only version "
                    + SCHEMA_VERSION + ". Use a newer Contrail.");
        }
    }

    List<Receipt> receipts() throws IOException {
        List<Receipt> receipts = new ArrayList<>();
        for (Path file : entries(own("receipts"))) {
            if (String.valueOf(file.getFileName()).matches("[0-9a-f]+\\.json")) {
                receipts.add(read(file, Receipt.class));
            }
        }
        return receipts;
    }

    static <T> T read(Path file, Class<T> type) throws IOException {
        try {
            T value = JSON.readValue(Files.readAllBytes(file), type);
            if (value == null) {
                throw new IOException(file + " is damaged.");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new IOException(file + " is damaged.", e);
        }
    }

    /** Sorted; none if the folder is not there. */
    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }
}
