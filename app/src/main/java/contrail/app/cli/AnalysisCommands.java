package contrail.app.cli;

import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.Workspace;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Contention;
import contrail.model.blocking.Ownership;
import contrail.model.cpu.CpuSeries;
import contrail.model.cpu.ThreadCpu;
import contrail.model.facts.Topic;
import contrail.model.io.InputOutput;
import contrail.views.blocking.LockListings;
import contrail.views.calls.CallListings;
import contrail.views.cpu.CpuListings;
import contrail.views.io.IoListings;
import contrail.views.listing.Listing;
import contrail.views.timeline.ThreadListings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** The commands that have no options of their own. */
final class AnalysisCommands {
    private AnalysisCommands() {}

    @Command(description = "The time that each thread spent in each state.")
    static final class Threads extends ListingCommand {
        @Override
        List<Result> results(Workspace workspace) {
            return List.of(new Result(
                    workspace.combined().name(),
                    List.of(),
                    Map.of(),
                    List.of(ThreadListings.states(scope(workspace)))));
        }
    }

    @Command(description = "CPU load of the process, the machine and each thread.")
    static final class Cpu extends ListingCommand {
        @Override
        List<Result> results(Workspace workspace) {
            Scope scope = scope(workspace);
            CpuSeries series = new CpuSeries(scope.facts().cpuLoad());
            List<String> notes = Stream.concat(
                            missing(scope, Topic.CPU_LOAD, Topic.THREAD_LOAD).stream(),
                            Stream.ofNullable(scope.facts().threadLoad().note()))
                    .toList();
            return List.of(new Result(
                    scope.recording().name(),
                    notes,
                    Map.of(
                            "notes",
                            notes,
                            "invalidReadings",
                            series.readingsIn(scope.range())
                                    .filter(series::hasGap)
                                    .count()),
                    List.of(CpuListings.readings(scope), CpuListings.threads(scope, ThreadCpu.byPeak(scope)))));
        }
    }

    @Command(description = "Who blocked whom: root causes, monitors, deadlocks and java.util.concurrent locks.")
    static final class Locks extends ListingCommand {
        @Override
        List<Result> results(Workspace workspace) {
            Scope scope = scope(workspace);
            Ownership.of(scope.recording());
            CompletableFuture<List<Listing<?>>> details = CompletableFuture.supplyAsync(
                    () -> List.of(LockListings.edges(scope), LockListings.callSites(scope)));
            Contention contention = Contention.of(scope);
            Blocking blocking = contention.blocking();
            return List.of(new Result(
                    scope.recording().name(),
                    Stream.concat(Stream.of(contention.headline()), contention.limits().stream())
                            .toList(),
                    Map.of(
                            "totalBlockedNanos",
                            blocking.totalNanos(),
                            "recorded",
                            scope.facts().coverage(Topic.MONITOR_ENTERS).recorded(),
                            "headline",
                            contention.headline(),
                            "notes",
                            contention.limits()),
                    Stream.concat(
                                    Stream.of(
                                            LockListings.rootCauses(blocking),
                                            LockListings.monitors(blocking),
                                            LockListings.deadlocks(contention),
                                            LockListings.stuck(contention),
                                            LockListings.parks(contention)),
                                    details.join().stream())
                            .toList()));
        }
    }

    @Command(description = "Files and sockets: handles from a trace, reads and writes from a flight recording.")
    static final class Io extends ListingCommand {
        @Override
        List<Result> results(Workspace workspace) {
            Scope scope = scope(workspace);
            InputOutput io = InputOutput.of(scope);
            boolean traced = !workspace.logs().isEmpty();
            List<String> notes = missing(scope, traced ? Topic.HANDLES : Topic.IO_TRANSFERS);
            List<Listing<?>> listings = List.of(
                    IoListings.handles(scope.recording(), io), IoListings.failedOpens(io), IoListings.transfers(io));
            return List.of(new Result(
                    scope.recording().name(),
                    notes.isEmpty() && traced
                            ? List.of(Units.count(io.handles().size(), "handle") + ", and "
                                    + Units.count(io.unmatchedCloses(), "close") + " without a traced open.")
                            : notes,
                    Map.of("unmatchedCloses", (long) io.unmatchedCloses(), "notes", notes),
                    listings));
        }

        @Override
        String defaultTable(List<Workspace> workspaces) {
            return workspaces.stream().allMatch(workspace -> workspace.logs().isEmpty()) ? "transfers" : "handles";
        }
    }

    @Command(description = "Traced methods by time, and the results of JVMTI calls.")
    static final class TracedCalls extends ListingCommand {
        @Override
        List<Result> results(Workspace workspace) {
            Scope scope = scope(workspace);
            List<String> notes = missing(scope, Topic.CALLS, Topic.AGENT_CALLS);
            return List.of(new Result(
                    scope.recording().name(),
                    notes,
                    Map.of("notes", notes),
                    List.of(CallListings.methods(scope), CallListings.jvmti(scope))));
        }
    }
}
