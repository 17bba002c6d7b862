package contrail.app.commands;

import contrail.app.editors.Editors;
import contrail.app.export.Exports;
import contrail.model.export.convert.ToolFormat;
import org.controlsfx.control.action.ActionGroup;
import org.controlsfx.control.action.ActionUtils;

/** The commands that take a chart, a report or the selection's data out of the window. */
public final class ExportMenu extends ActionGroup {
    private final Command copyChart;
    private final Command saveChart;

    public ExportMenu(Editors editors, Exports exports) {
        super("_Export");
        copyChart = Command.onRecording("Copy Chart", editors, _ -> exports.copyChart())
                .withKeys("Shortcut+Shift+C");
        copyChart.setLongText("Copy the chart (" + copyChart.keysText() + ")");
        saveChart = Command.onRecording("Save Chart as Image…", editors, _ -> exports.saveChart())
                .withKeys("Shortcut+S");
        saveChart.setLongText("Save the chart as an image (" + saveChart.keysText() + ")");
        getActions()
                .setAll(
                        copyChart,
                        saveChart,
                        Command.onRecording("Copy for Ticket", editors, exports::copyForTicket)
                                .withKeys("Shortcut+Shift+T"),
                        Command.onRecording("Report…", editors, open -> exports.saveReport(open, "html"))
                                .withKeys("Shortcut+R"),
                        Command.onRecording("Report as Markdown…", editors, open -> exports.saveReport(open, "md")),
                        ActionUtils.ACTION_SEPARATOR,
                        Command.onRecording(
                                "Perfetto Trace…", editors, open -> exports.saveFor(ToolFormat.PERFETTO, open)),
                        Command.onRecording("pprof Profile…", editors, open -> exports.saveFor(ToolFormat.PPROF, open)),
                        Command.onRecording(
                                "Collapsed Stacks…", editors, open -> exports.saveFor(ToolFormat.COLLAPSED, open)));
    }

    Command copyChart() {
        return copyChart;
    }

    Command saveChart() {
        return saveChart;
    }
}
