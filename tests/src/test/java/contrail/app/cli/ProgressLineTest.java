package contrail.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private static String written(boolean isTerminal) {
        StringWriter text = new StringWriter();
        ProgressLine line = new ProgressLine(new PrintWriter(text), isTerminal);
        DoubleStream.of(0.1, 0.101, 0.05, 1.2).forEach(line);
        line.close();
        line.accept(1);
        return text.toString();
    }

    @Test
    void aTerminalSeesRisingSharesAndIsLeftBlank() {
        assertThat(written(true)).isEqualTo("\rReading... 10%\rReading... 100%\r" + " ".repeat(15) + "\r");
    }

    @Test
    void anythingElseSeesNothing() {
        assertThat(written(false)).isEmpty();
    }
}
