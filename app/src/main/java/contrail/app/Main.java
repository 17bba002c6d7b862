package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.app.cli.ContrailCommand;
import contrail.app.log.LogRouting;
import contrail.app.workbench.Launcher;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** Starts Contrail. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        LogRouting.install();
        // Java2D draws images only.
        System.setProperty("java.awt.headless", "true");
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, UTF_8), 1 << 16));
        int status = ContrailCommand.run(
                arguments, out, new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true), Launcher::launch);
        out.flush();
        LogRouting.uninstall();
        System.exit(status);
    }
}
