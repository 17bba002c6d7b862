package contrail.app;

import contrail.app.cli.ContrailCommand;
import contrail.app.cli.StandardError;
import contrail.app.cli.StandardOutput;
import contrail.app.heap.HeapWatch;
import contrail.app.log.LogRouting;
import contrail.app.settings.Settings;
import contrail.app.workbench.Launcher;
import contrail.importers.files.Failures;
import contrail.importers.files.ScratchClaim;
import contrail.model.threads.waits.KnownFrames;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** Starts Contrail. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        LogRouting.install();
        HeapWatch.start();
        // Java2D draws images only.
        System.setProperty("java.awt.headless", "true");
        ScratchClaim.removeAbandoned();
        StandardOutput standardOutput = new StandardOutput();
        PrintWriter out = new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(standardOutput, StandardError.charsetOf(System.out, 1)), 1 << 16));
        PrintWriter err =
                new PrintWriter(new OutputStreamWriter(System.err, StandardError.charsetOf(System.err, 2)), true);
        try {
            KnownFrames.addFrom(Settings.usualFolder());
        } catch (IOException | IllegalArgumentException e) {
            err.println("contrail: known-frames.properties in the settings folder is left out: " + Failures.describe(e)
                    + ".");
        }
        int commandStatus = ContrailCommand.run(arguments, out, err, Launcher::launch);
        out.flush();
        int status = standardOutput.exitStatus(commandStatus, err);
        LogRouting.uninstall();
        System.exit(status);
    }
}
