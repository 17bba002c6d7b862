package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What tracepoints mean, on constructed logs. */
class TraceMeaningTest {
    private static final String MANY_COMPONENTS = """
                100 1 j9vm.258 > objectMonitorEnterBlocking
                390 2 j9vm.111 > objectMonitorExit (obj=0xabc0)
                400 1 j9vm.265 < objectMonitorEnterBlocking -- result = 0xabc0
                499 2 j9vm.371 < Exclusive VM Access acquired.
                500 2 j9mm.133 - Allocation failure start: newspace=0/1
                501 0 j9mm.133 - Allocation failure start: newspace=0/1
                502 2 j9mm.64 - LocalGC start: globalcount=1
                530 2 j9mm.560 - LocalGC end: rememberedsetoverflow=0
                540 2 j9mm.134 - Allocation failure end: newspace=1/1
                541 0 j9mm.134 - Allocation failure end: newspace=1/1
                541 2 j9vm.372 > Releasing exclusive VM Access
                600 1 module.17 - export package a/b in module one (0x1) to module two (0x2)
                600 1 module.19 - export package a/c in module one (0x1) to all unnamed modules
                600 1 module.20 - JVM_AddReadsModule() adds read from module two (0x2) to module loose  (0x0)
                700 3 j9vm.794 - enterContinuation: Mounted continuation 0x7f10, returnState (0)
                750 3 j9vm.795 - yieldContinuation: Unmounted continuation 0x7f10, returnState (1)
                800 1 j9jvmti.121 > PopFrame env=0x1
                801 1 j9jvmti.122 < PopFrame returning 32""";

    @TempDir
    Path folder;

    private Path log(String script) throws IOException {
        return TraceLayout.FORMATTER.write(folder.resolve("log.fmt"), script);
    }

    @Test
    void callsCarryTheirDetailsAndUnpairedEndsStayOpen() throws IOException {
        Recording recording = Recorded.load(log("""
                10 1 mt.3 > a/B.inner(I)I bytecode static method
                10 1 mt.19 - method arguments: ((int)5)
                10 1 j9trc_aux.0 - jstacktrace:
                11 2 mt.3 > a/B.never()V bytecode static method
                11 1 j9trc_aux.1 - [1] a.B.inner (B.java:18)
                20 1 mt.9 < a/B.inner(I)I bytecode static method
                20 1 mt.28 - return value: (int)7
                30 1 mt.25 < a/B.outer()V bytecode static method, exception thrown
                30 1 mt.29 - exception: a/Oops@00FF"""));
        EventTable calls = recording.facts().calls().getFirst().table();
        assertThat(IntStream.range(0, calls.size()).mapToObj(row -> new EventRef(calls, row)))
                .extracting(
                        call -> call.text(Calls.METHOD),
                        call -> call.number(Calls.DEPTH),
                        call -> call.is(Calls.NO_ENTRY),
                        call -> call.is(Calls.NO_EXIT),
                        call -> call.text(Calls.RESULT),
                        call -> call.text(Calls.EXCEPTION))
                .containsExactly(
                        tuple("a.B.outer", 0L, true, false, null, "a/Oops@00FF"),
                        tuple("a.B.inner", 1L, false, false, "(int)7", null),
                        tuple("a.B.never", 0L, false, true, null, null));
        assertThat(new EventRef(calls, 1).text(Calls.ARGUMENTS)).endsWith("((int)5)");
        assertThat(new EventRef(calls, 1).stack()).hasToString("[a.B.inner(B.java:18)]");
    }

    @Test
    void handlesPairAcrossThreadsAndComponents() throws IOException {
        JsonNode io = Cli.json("io", log("""
                1 1 jcl_java.0 - io_fileDescriptorClose(handle=9)
                2 1 jcl_net.1 - NET_Connect(descriptor=5, connect_to(AF_INET6: addr=::ffff:10.0.0.1 port=80 scope_id=0), length=28)
                3 2 jcl_nio.5 - nio_ch_FileDispatcherImpl_close(descriptor=5)
                3 1 jcl_nio.1 - nio_ch_Net_Connect(descriptor=5, connect_to(AF_INET6: addr=::1 port=81 scope_id=0), length=28)
                4 1 jcl_nio.2 - nio_ch_UnixDomainSockets_Connect(descriptor=5, connect_to(AF_UNIX: pname=run/a.sock), length=110)
                5 1 jcl_java.3 - io_handleOpen_err(filename=a, access=b, access=0x0, sharing=0x1b6, creation=0x0, attributes=0x0, error=2)"""));
        assertThat(io.get("handles")
                        .valueStream()
                        .map(handle -> handle.get("target").asText() + " "
                                + handle.get("outcome").asText() + " "
                                + handle.get("closeTime").isNull()))
                .containsExactly(
                        "10.0.0.1:80 closed false",
                        "[::1]:81 close not traced true",
                        "run/a.sock not closed by the end true");
        assertThat(List.of(
                        io.at("/failedOpens/0/target").asText(),
                        io.at("/failedOpens/0/error").asInt(),
                        io.get("unmatchedCloses").asInt()))
                .containsExactly("a, access=b", 2, 1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0x241|0x0|write, create, truncate",
                "0x601|0x0|write, create, truncate",
                "0x301|0x0|write, create, truncate",
                "0x40000000|0x2|write, create, truncate",
                "0xc2|0x0|read, write, create, exclusive",
                "0x209|0x0|write, create, append",
                "0x801|0x0|write"
            })
    void flagsAreReadByTheirSystem(String access, String creation, String words) throws IOException {
        assertThat(Cli.json(
                                "io",
                                log("1 1 jcl_java.2 - io_handleOpen(filename=f, access=" + access
                                        + ", sharing=0x3, creation=" + creation + ", attributes=0x0, handle=7)"))
                        .at("/handles/0/mode")
                        .asText())
                .isEqualTo(words);
    }

    @Test
    void aTraceAloneFeedsBlockingPausesModulesMountsAndJvmti() throws IOException {
        Path file = log(MANY_COMPONENTS);
        Facts facts = Recorded.load(file).facts();
        assertThat(Cli.json("locks", file).get("edges"))
                .hasToString(
                        "[{\"waiter\":\"thread 0x100\",\"holder\":\"thread 0x200\",\"monitorClass\":null,\"blockedNanos\":300000000,\"inferredNanos\":300000000}]");
        assertThat(facts.pauses())
                .extracting(
                        Pauses::kind,
                        pauses -> pauses.table().size(),
                        pauses -> pauses.table().duration(0))
                .containsExactly(tuple(Pauses.Kind.GC, 1, 40_000_000L));
        assertThat(facts.modules().exports())
                .containsExactly(
                        new ModuleExports.Export("one", "a.b", "two"),
                        new ModuleExports.Export("one", "a.c", "ALL-UNNAMED"));
        assertThat(facts.modules().reads()).containsExactly(new ModuleExports.Read("two", "ALL-UNNAMED"));
        assertThat(facts.activities())
                .filteredOn(activities -> activities.kind() == Activities.Kind.MOUNT)
                .extracting(
                        activities -> activities.labelOf(0),
                        activities -> activities.table().duration(0))
                .containsExactly(tuple("continuation 0x7f10", 50_000_000L));
        assertThat(Cli.row(Cli.json("calls", file).get("jvmti"), "result", "JVMTI_ERROR_OPAQUE_FRAME")
                        .get("explanation")
                        .asText())
                .contains("unmounted virtual thread", "native");
    }

    @Test
    void tracedSleepsBecomeWaitsAndNestedOnesCountOnce() throws IOException {
        Facts facts = Recorded.load(log("""
                10 1 mt.3 > java/lang/Thread.sleep(J)V bytecode static method
                11 1 mt.5 > java/lang/Thread.sleepImpl(JI)V native static method
                50 1 mt.11 < java/lang/Thread.sleepImpl(JI)V native static method
                51 1 mt.9 < java/lang/Thread.sleep(J)V bytecode static method""")).facts();
        assertThat(facts.waits())
                .extracting(
                        Waits::kind,
                        Waits::inferred,
                        waits -> waits.table().size(),
                        waits -> waits.table().duration(0))
                .containsExactly(tuple(Waits.Kind.SLEEP, true, 1, 41_000_000L));
    }

    @Test
    void transitionsMountRenamesApplyAndOpenCallsStayOpen() throws IOException {
        Recording recording = Recorded.load(log("""
                1 1 j9trc.5 - Thread started VMthread = 0x100, name = first, nativeID = 0x77
                2 1 j9thr.9 - Thread name set, thread=0x77, name=carrier
                10 1 j9scar.252 < thread = 0x1
                30 1 j9scar.254 > thread = 0x1
                40 1 j9jvmti.121 > PopFrame env=0x1"""));
        assertThat(recording.threadName(1)).isEqualTo("carrier");
        assertThat(recording.facts().activities())
                .filteredOn(activities -> activities.kind() == Activities.Kind.MOUNT)
                .extracting(mounts -> mounts.table().duration(0))
                .containsExactly(20_000_000L);
        assertThat(new EventRef(recording.facts().agentCalls().getFirst().table(), 0).is(Calls.NO_EXIT))
                .isTrue();
    }

    /** A step is an id of j9scar and its flag. The steps are 10 ms apart. */
    @ParameterizedTest
    @CsvSource({
        "up to JDK 25, 248:1 248:0 250:1 250:0 248:1 248:0 250:1 250:0, 10 50",
        "JDK 26, 248:1 250:1 248:0 250:0 248:1 250:1 248:0 250:0, 10 50",
        "up to JDK 25 from the middle, 250:1 250:0 248:1 248:0 250:1, 30",
        "JDK 26 from the middle, 248:0 250:0 248:1 250:1 248:0, 30",
        "a yield that fails, 248:1 250:1 248:0 250:1 248:0 250:0, 10 30",
        "first and last mount, 248:1 252:0 248:0 250:0 248:1 250:1 254:0 250:0, 10 50"
    })
    void aMountLiesBetweenItsTransitions(String release, String steps, String startMillis) throws IOException {
        StringBuilder script = new StringBuilder();
        long millis = 0;
        for (String step : steps.split(" ", -1)) {
            script.append(millis + " 1 j9scar." + step.replace(":", " > thread = 0x1, hide = ") + "\n");
            millis += 10;
        }
        Recording recording = Recorded.load(log(script.toString()));
        EventTable mounts = recording.facts().activities().stream()
                .filter(activities -> activities.kind() == Activities.Kind.MOUNT)
                .findFirst()
                .orElseThrow()
                .table();
        assertThat(stretches(recording, mounts)).as(release).isEqualTo(startMillis.replaceAll("\\d+", "$0+10"));
    }

    @Test
    void nestedExclusiveAccessIsOnePauseAndALostReleaseCostsOnlyItsOwn() throws IOException {
        Recording recording = Recorded.load(log("""
        0 1 j9vm.371 < Exclusive VM Access acquired.
        0 1 j9vm.371 < Exclusive VM Access acquired.
        20 1 j9vm.372 > Releasing exclusive VM Access
        30 1 j9vm.371 < Exclusive VM Access acquired.
        40 1 j9vm.372 > Releasing exclusive VM Access
        500 1 j9vm.372 > Releasing exclusive VM Access
        600 1 j9vm.371 < Exclusive VM Access acquired.
        700 2 j9vm.371 < Exclusive VM Access acquired.
        750 2 j9vm.372 > Releasing exclusive VM Access
        900 1 j9vm.372 > Releasing exclusive VM Access"""));
        assertThat(stretches(recording, recording.facts().pauses().getLast().table()))
                .isEqualTo("0+500 700+50");
    }

    /** Gives each row's start and length in milliseconds, as in "10+5 30+5". */
    private static String stretches(Recording recording, EventTable table) {
        return IntStream.range(0, table.size())
                .mapToObj(row -> (table.start(row) - recording.span().startNanos()) / 1_000_000 + "+"
                        + table.duration(row) / 1_000_000)
                .collect(Collectors.joining(" "));
    }

    @Test
    void thePlaceholderForAThreadWithoutANameIsNoName() throws IOException {
        Path file = Files.writeString(folder.resolve("header.fmt"), """
        Active threads
                0x0000000000000100  (unnamed thread)
                0x0000000000000200  (id reused)
                                    (unnamed thread)
                                    worker
        Time (UTC)    Thread ID          Tracepoint ID       Type        Tracepoint Data
        14:03:00.000000000 *0x0000000000000100 app.1         Event       one
        14:03:00.000000000 *0x0000000000000200 app.1         Event       two
        """);
        Recording recording = Recorded.load(file);
        assertThat(List.of(recording.threadName(1), recording.threadName(2))).containsExactly("thread 0x100", "worker");
    }
}
