package contrail.model.export.fleet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import contrail.model.export.catalog.SafeNames;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Where things lie in a data set's folder. */
public record DataSet(Path folder) {
    /** It rises only when a table or column changes its meaning. New tables and columns leave it as it is. */
    static final int SCHEMA_VERSION = 1;

    private static final int PARQUET_MAGIC = 0x50415231;

    static final String RECORDINGS = "recordings";
    static final String FILE_NAME = "data.parquet";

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
        return folder.resolve(SafeNames.folder(table)).resolve("recording=" + recording);
    }

    /** A data set without a version is just being made, or lost its version in a crash. */
    void checkVersion() throws IOException {
        int version = read(versionFile(), Integer.class).orElse(SCHEMA_VERSION);
        if (version > SCHEMA_VERSION) {
            throw new IOException(folder + " has schema version " + version + ", and this Contrail knows only version "
                    + SCHEMA_VERSION + ". Use a newer Contrail.");
        }
    }

    /** A damaged receipt is passed over, and told to the listener. */
    List<Receipt> receipts(Consumer<Path> damaged) throws IOException {
        List<Receipt> receipts = new ArrayList<>();
        for (Path file : entries(own("receipts"))) {
            if (String.valueOf(file.getFileName()).matches("[0-9a-f]+\\.json")) {
                read(file, Receipt.class).ifPresentOrElse(receipts::add, () -> damaged.accept(file));
            }
        }
        return receipts;
    }

    /** Empty if the file is missing or damaged. */
    static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
        try {
            return Optional.ofNullable(Mapper.JSON.readValue(Files.readAllBytes(file), type));
        } catch (JsonProcessingException | NoSuchFileException e) {
            return Optional.empty();
        }
    }

    static byte[] json(Object value) throws IOException {
        return Mapper.JSON.writeValueAsBytes(value);
    }

    /** A Parquet file ends with its magic, which is written last. */
    static boolean isWhole(Path parquet) {
        try (RandomAccessFile file = new RandomAccessFile(parquet.toFile(), "r")) {
            file.seek(file.length() - Integer.BYTES);
            return file.readInt() == PARQUET_MAGIC;
        } catch (IOException e) {
            return false;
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

    /** The mapper is slow to make, and every folder that is opened is asked whether it is a data set. */
    private static final class Mapper {
        static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    }
}
