package contrail.views.export;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.model.topics.stacks.StackExcerpt;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What backs the first finding of a report: what was waited for, the charts of its topic, and its stacks. */
record FindingEvidence(ReportSubject subject, Finding finding, DisplayOptions display) {
    private static final int MOST_DEADLOCK_STACKS = 6;

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(chain());
        for (Page page : pages()) {
            blocks.addAll(page.reporting()
                    .evidence(subject.scope(), finding, subject.notes().bookmarks(), display.text()));
        }
        blocks.addAll(stacks());
        return blocks;
    }

    /** Dumps alone have no time between them to draw, so their grid stands in for the timeline. */
    private List<Page> pages() {
        Page own = Pages.showing(finding.topic());
        Page blocking = Pages.withId(Page.BLOCKING);
        if (finding.stall() == null && !own.equals(blocking)) {
            return List.of(own);
        }
        Recording recording = subject.scope().recording();
        if (recording.origin().kind() != Origin.Kind.THREAD_DUMP) {
            return List.of(Pages.withId(Page.TIMELINE), blocking);
        }
        return recording.facts().dumps().size() > 1 ? List.of(Pages.withId("dumps"), blocking) : List.of(blocking);
    }

    /** Names each lock or pool from the waiters to the root, with its holder. */
    private List<Block> chain() {
        if (finding.stall() == null) {
            return List.of();
        }
        Stalls stalls = Stalls.of(subject.scope());
        StallWording wording = new StallWording(stalls, display.text());
        List<Map.Entry<String, String>> rows = new ArrayList<>();
        for (Stall link : stalls.find(finding.stall()).map(stalls::chain).orElse(List.of())) {
            rows.add(Map.entry(rows.isEmpty() ? "Waited for" : "Which waited for", awaited(link)));
            link.mainCause().ifPresent(cause -> rows.add(Map.entry("Held up by", holder(cause, wording))));
        }
        return rows.isEmpty() ? List.of() : List.of(new Block.Pairs(rows));
    }

    private static String holder(Cause cause, StallWording wording) {
        return wording.holder(cause) + (cause.isInferred() ? " (inferred)" : "");
    }

    private List<Block> stacks() {
        List<Block> blocks = new ArrayList<>();
        for (ThreadDump.Entry member : deadlocked()) {
            blocks.addAll(stack(
                    "Where " + subject.scope().recording().maskedThreadName(member.thread()) + " waits",
                    member.stack()));
        }
        if (blocks.isEmpty()) {
            blocks.addAll(stack(stackHeading(), finding.stack()));
            blocks.addAll(stack("What held them up", finding.holderStack()));
        }
        return blocks;
    }

    /** In a deadlock each thread is both a waiter and a holder. */
    private List<ThreadDump.Entry> deadlocked() {
        if (!finding.rule().equals("deadlock")) {
            return List.of();
        }
        return Deadlock.of(finding.evidence()).stream()
                .limit(1)
                .flatMap(ring -> ring.members().stream())
                .limit(MOST_DEADLOCK_STACKS)
                .toList();
    }

    private List<Block> stack(String heading, List<Frame> stack) {
        if (stack.isEmpty()) {
            return List.of();
        }
        Recording recording = subject.scope().recording();
        MyCode myCode = MyCodeGuess.unless(subject.myCode(), recording);
        Set<String> mine = stack.stream()
                .filter(frame -> myCode.isMine(frame.method().qualifiedName()))
                .map(StackExcerpt::line)
                .collect(Collectors.toSet());
        List<String> lines = StackExcerpt.of(recording, stack, myCode);
        return List.of(new Block.Code(heading, lines, mine, String.join("\n", lines)));
    }

    private String stackHeading() {
        if (finding.rule().equals("memory-leak")) {
            return "Where the kept objects were allocated";
        }
        if (finding.stall() != null) {
            return "Where they waited";
        }
        return switch (finding.topic()) {
            case EXCEPTIONS, EXCEPTION_COUNTS -> "Where they were thrown";
            case THREAD_COUNTS -> "Where they were started";
            case THREAD_DUMPS, PINNING -> "Where they waited";
            case null, default -> "Where it happened";
        };
    }

    private static String awaited(Stall stall) {
        String resource = ResourceWording.of(stall.resource());
        return StallWording.site(stall) instanceof Method site ? resource + ", in " + site.sourceName() : resource;
    }
}
