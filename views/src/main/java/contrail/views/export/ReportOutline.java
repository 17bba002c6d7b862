package contrail.views.export;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Bookmark;
import contrail.model.data.Key;
import contrail.model.data.Problem;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.PartialWording;
import contrail.model.diagnosis.Summary;
import contrail.model.diagnosis.TimeSpent;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.rules.Finding;
import contrail.model.schema.ComparedListing;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Decides what a report says about one recording, and in which order. */
final class ReportOutline {
    private static final int MOST_FINDINGS_IN_BRIEF = 5;

    private final ReportSubject subject;
    private final Scope scope;
    private final DisplayOptions display;

    private final List<Finding> findings;

    /** The findings that call for action. Without any, the report stays short. */
    private final List<Finding> alarms;

    private final List<Block> blocks = new ArrayList<>();

    private ReportOutline(ReportSubject subject, DisplayOptions display) {
        this.subject = subject;
        this.display = display;
        scope = subject.scope();

        findings = Findings.of(scope, display.text()).stream()
                .filter(Finding::recorded)
                .toList();
        alarms = findings.stream()
                .filter(finding -> finding.severity() != Finding.Severity.INFO)
                .toList();
    }

    static List<Block> full(ReportSubject subject, DisplayOptions display) {
        ReportOutline outline = new ReportOutline(subject, display);
        outline.addDiagnosis(false);
        outline.addPages();
        return outline.blocks;
    }

    /** The diagnosis alone, without pictures. */
    static List<Block> brief(ReportSubject subject, DisplayOptions display) {
        ReportOutline outline = new ReportOutline(subject, display);
        outline.addDiagnosis(true);
        return outline.blocks.stream()
                .filter(block -> !(block instanceof Block.Figure))
                .toList();
    }

    private void addDiagnosis(boolean brief) {
        addHead();
        if (subject.compared() instanceof ComparedScopes compared) {
            addConclusion();
            addComparison(compared, brief);
            addVerdict();
        } else {
            addVerdict();
            addConclusion();
        }
        if (!alarms.isEmpty()) {
            blocks.addAll(new FindingEvidence(subject, alarms.getFirst(), display).blocks());
        }
        addOtherFindings(brief);
        addTimeSpent();
        addBookmarks();
    }

    private void addHead() {
        Recording recording = scope.recording();
        blocks.add(new Block.Heading(1, recording.name()));
        String vm = requireNonNullElse(recording.origin().vm(), "VM not recorded");
        String threads = scope.threads().isAll() ? " · all threads" : "";
        blocks.add(Block.note("This report covers " + Sheet.caption(scope.with(scope.loggedRange()), display) + threads
                + " · " + vm));
        PartialWording.provisional(recording)
                .ifPresent(text -> blocks.add(new Block.Paragraph(Block.Tone.WARNING, text)));
        if (!recording.problems().isEmpty()) {
            Problem first = recording.problems().getFirst();
            int more = recording.problems().size() - 1;
            String rest = more == 0 ? "" : " Reading had " + Units.count(more, "more problem") + ".";
            blocks.add(new Block.Paragraph(Block.Tone.WARNING, first.source() + ": " + first.message() + rest));
        }
    }

    private void addComparison(ComparedScopes compared, boolean brief) {
        blocks.add(new Block.Heading(2, "Compared with " + Sheet.caption(compared.before(), display)));
        for (Page page : Pages.ALL) {
            page.reporting().comparison(compared).stream()
                    .filter(part -> !(brief && part instanceof Block.Table))
                    .forEach(blocks::add);
        }
        blocks.add(new Block.Heading(2, "Findings"));
    }

    private void addVerdict() {
        if (!alarms.isEmpty()) {
            Finding verdict = alarms.getFirst();
            blocks.add(callout(verdict, verdict.evidenceInWords()));
            if (!verdict.advice().isEmpty()) {
                blocks.add(Block.sentence("What to change: " + verdict.advice()));
            }
            return;
        }
        String title = Findings.withoutFinding(scope)
                .replace("found a problem in", findings.isEmpty() ? "found a problem in" : "raised a warning about");
        List<String> unchecked = unrecorded().stream()
                .map(finding -> finding.title().replace(": not recorded", ""))
                .toList();
        String detail =
                unchecked.isEmpty() ? "" : "Not recorded, and so not checked: " + String.join("; ", unchecked) + ".";
        blocks.add(new Block.Callout(Block.Tone.CALM, "", title, detail));
    }

    private void addConclusion() {
        if (!subject.notes().conclusion().isBlank()) {
            blocks.add(new Block.Heading(3, "Conclusion"));
            blocks.add(new Block.Quote(subject.notes().conclusion().strip()));
        }
    }

    private void addOtherFindings(boolean brief) {
        List<Finding> others = new ArrayList<>(findings);
        if (!alarms.isEmpty()) {
            others.remove(alarms.getFirst());
        }
        if (others.isEmpty()) {
            return;
        }
        blocks.add(new Block.Heading(2, alarms.isEmpty() ? "Worth a look" : "Other findings"));
        int shown = brief ? Math.min(MOST_FINDINGS_IN_BRIEF, others.size()) : others.size();
        others.subList(0, shown).forEach(finding -> blocks.add(callout(finding, brief ? "" : finding.explanation())));
        if (shown < others.size()) {
            blocks.add(Block.note("The full report has " + Units.count(others.size() - shown, "more finding") + "."));
        }
    }

    private static Block callout(Finding finding, String detail) {
        Block.Tone tone = switch (finding.severity()) {
            case INFO -> Block.Tone.INFO;
            case WARNING -> Block.Tone.WARNING;
            case CRITICAL -> Block.Tone.CRITICAL;
        };
        return new Block.Callout(tone, finding.severity().toString(), finding.title(), detail);
    }

    private void addTimeSpent() {
        List<String> sentences = TimeSpent.of(scope);
        if (!sentences.isEmpty()) {
            blocks.add(new Block.Heading(2, "Where the time went"));
            blocks.add(Block.sentence(String.join(" ", sentences)));
        }
    }

    private void addBookmarks() {
        List<Bookmark> noted = subject.notes().written().bookmarks();
        if (!noted.isEmpty()) {
            blocks.add(new Block.Heading(2, "Bookmarks"));
            blocks.add(new Block.Table(Listing.of("", "", noted, _ -> Key.named())
                    .withDisplay("Time", ValueType.TIME, Bookmark::nanos)
                    .withDisplay("Note", ValueType.TEXT, Bookmark::note)));
        }
    }

    /** A page stands open if a warning leads to it. The others follow, folded. */
    private void addPages() {
        List<Block> folded = new ArrayList<>();
        MyCode myCode = MyCodeGuess.unless(subject.myCode(), scope.recording());
        for (Page page : Pages.ALL) {
            boolean hasAlarm = alarms.stream()
                    .anyMatch(finding -> Pages.showing(finding.topic()).equals(page));
            List<Block> section = hasAlarm || page.isUseful(scope.recording()) ? section(page, myCode) : List.of();
            if (section.isEmpty()) {
                continue;
            }
            if (hasAlarm) {
                blocks.add(new Block.Heading(2, page.title()));
                addWithoutRepeatedChart(section, page);
            } else {
                folded.add(new Block.Fold(page.title(), section));
            }
        }
        blocks.add(new Block.Heading(2, "More about the recording"));
        blocks.add(new Block.Fold("Recording", facts()));
        blocks.addAll(folded);
        List<Map.Entry<String, String>> advice = unrecorded().stream()
                .map(finding -> Map.entry(finding.title(), finding.detail()))
                .toList();
        if (!advice.isEmpty()) {
            blocks.add(new Block.Fold("Not recorded", List.of(new Block.Pairs(advice))));
        }
    }

    /** The verdict has already shown the chart of its own page, though not against a baseline. */
    private void addWithoutRepeatedChart(List<Block> section, Page page) {
        boolean isShown = subject.compared() == null
                && Pages.showing(alarms.getFirst().topic()).equals(page);
        Set<String> titles = new HashSet<>();
        for (Block block : blocks) {
            if (isShown && block instanceof Block.Figure figure) {
                titles.add(figure.chart().title());
            }
        }
        section.stream()
                .filter(block -> !(block instanceof Block.Figure figure
                        && titles.contains(figure.chart().title())))
                .forEach(blocks::add);
    }

    private List<Block> section(Page page, MyCode myCode) {
        List<Block> own = page.reporting().section(scope, display.text(), myCode);
        if (subject.compared() instanceof ComparedScopes compared) {
            own = withBaseline(
                    own, compared, () -> page.reporting().section(compared.before(), display.text(), myCode));
        }
        return own.stream().filter(block -> !block.isEmpty()).toList();
    }

    private List<Block> facts() {
        List<Block> facts = new ArrayList<>();
        facts.add(new Block.Pairs(
                List.copyOf(Summary.facts(scope.recording(), display.text()).entrySet())));
        for (Problem problem : scope.recording().problems()) {
            facts.add(new Block.Paragraph(Block.Tone.WARNING, problem.source() + ": " + problem.message()));
        }
        return facts;
    }

    private List<Finding> unrecorded() {
        return Findings.of(scope, display.text()).stream()
                .filter(finding -> !finding.recorded())
                .toList();
    }

    /**
     * Puts a baseline into a section's charts and tables.
     * The baseline's section is asked for only if a table needs it.
     */
    private static List<Block> withBaseline(
            List<Block> parts, ComparedScopes compared, Supplier<List<Block>> sectionBefore) {
        boolean hasTables = parts.stream().anyMatch(part -> comparable(part).isPresent());
        List<Block> before = hasTables ? sectionBefore.get() : List.of();
        List<Block> result = new ArrayList<>();
        for (Block part : parts) {
            if (part instanceof Block.Figure(ComparingChart chart, int height)) {
                result.add(new Block.Figure(chart.against(compared), height));
            } else {
                result.add(comparable(part)
                        .map(listing -> comparedTable(listing, before, compared))
                        .orElse(part));
            }
        }
        return result;
    }

    private static Optional<Listing<?>> comparable(Block part) {
        if (part instanceof Block.Table(Listing<?> listing) && listing.mainFigure() != null) {
            return Optional.of(listing);
        }
        return Optional.empty();
    }

    /** A table that the baseline's section lacks stays as it is. */
    @SuppressWarnings("unchecked") // A page's listings with the same key have the same kind of rows.
    private static <T> Block comparedTable(Listing<T> now, List<Block> before, ComparedScopes compared) {
        Optional<Listing<?>> old = before.stream()
                .flatMap(part -> comparable(part).stream())
                .filter(listing -> listing.key().equals(now.key()))
                .findFirst();
        if (old.isEmpty()) {
            return new Block.Table(now);
        }
        ComparedListing<T> joined = compared.listing((Listing<T>) old.get(), now);
        Listing<T> both = joined.listing();
        String title = now.title() + " · " + joined.figure() + " " + compared.per();
        return new Block.Table(new Listing<>(both.key(), title, both.rows(), both.rowKey(), both.columns(), null));
    }
}
