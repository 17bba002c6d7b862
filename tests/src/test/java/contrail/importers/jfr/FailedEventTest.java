package contrail.importers.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchRuntimeException;

import contrail.fixtures.ErrorLog;
import contrail.importers.files.Input;
import contrail.model.data.Problem;
import contrail.model.data.table.Symbols;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import jdk.jfr.ValueDescriptor;
import org.junit.jupiter.api.Test;

class FailedEventTest {
    @Test
    void aParsersFailureIsDamageAndOursIsLoggedOnce() {
        Input input = new Input("app.jfr", Path.of("app.jfr"), Path.of("app.jfr"), 0, Instant.EPOCH, true);
        ChunkData data = new ChunkData(new Chunk(input, 0, 0, ChunkHeader.at(0, 0, 1)), new Symbols());
        RuntimeException ours = catchRuntimeException(() -> data.symbols().method(99));
        RuntimeException parsers = catchRuntimeException(() -> new ValueDescriptor(Runnable.class, "field"));
        List.of(ours, parsers, ours).forEach(data::countFailedEvent);
        try (ErrorLog log = new ErrorLog()) {
            Problem problem = data.faults().report("app.jfr", "event").orElseThrow();
            assertThat(problem.message()).contains("fault in Contrail", "2 events");
            assertThat(log.errors()).containsExactly(ours);
        }
        assertThat(data.badEvents()).isEqualTo(1);
    }
}
