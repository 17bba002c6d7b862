package contrail.model.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import contrail.fixtures.Constructed;
import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.topics.stacks.CodeKind;
import contrail.model.topics.stacks.FoldedStack;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.model.topics.stacks.PackageWeights;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MyCodeTest {
    private static final String TOMCAT = "java.lang.Thread.run org.apache.catalina.core.StandardWrapperValve.invoke ";

    /** Each stack is given outermost first, with spaces between its methods. */
    private static Recording program(@Nullable String command, String... stacks) {
        Constructed constructed = new Constructed();
        for (String stack : stacks) {
            constructed
                    .in(List.of(stack.split(" ")).reversed().toArray(String[]::new))
                    .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 1, "Lock", 0);
        }
        Recording plain = constructed.build(1, 1);
        Origin origin =
                new Origin("program", Origin.Kind.FLIGHT_RECORDING, List.of(), null, null, command, null, List.of());
        return new Recording(origin, plain.span(), plain.threads(), List.of(), plain.facts(), List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            com.acme.shop.App --port 1 | java.lang.Thread.run io.odd.Pool.run com.acme.core.Job.run | com.acme
            app.web.Main | app.db.Store.load | app
            uk.co.acme.Main | uk.co.acme.db.Store.load uk.co.other.Lib.run | uk.co.acme
            shop/com.acme.App | com.acme.App.main io.odd.Lib.run | com.acme
            /srv/app.jar | com.acme.App.main io.odd.Lib.run | com.acme
            app.jar | java.lang.Thread.run com.acme.Job.run io.odd.Lib.run | com.acme
            org.springframework.boot.loader.launch.JarLauncher | org.springframework.boot.loader.launch.JarLauncher.main com.acme.App.main org.springframework.boot.SpringApplication.run | com.acme
            org.apache.catalina.startup.Bootstrap start | org.apache.catalina.core.Valve.invoke io.odd.Filter.doFilter com.acme.Cart.doGet io.odd.Lib.run | com.acme
            org.apache.catalina.startup.Bootstrap start | org.apache.catalina.startup.Bootstrap.main com.mysql.Driver.connect | ''
            Main | libc.so.6.start libjvm.so.JavaMain Main.main java.util.HashMap.get | (default)
            jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher A.java | com.sun.tools.javac.launcher.SourceLauncher.main A.main | (default)
            kafka.Kafka server.properties | kafka.log.Log.append org.apache.kafka.common.Utils.write org.apache.zookeeper.Client.send | kafka, org.apache.kafka
            org.apache.lucene.benchmark.Benchmark | org.apache.lucene.index.IndexWriter.flush org.apache.commons.Io.copy | org.apache.lucene
            bench.jar | java.lang.Thread.run org.apache.lucene.index.IndexWriter.flush | org.apache.lucene
            com.acme.App | java.lang.Thread.run | com.acme
            | java.lang.Thread.run | ''
            """)
    void theGuessIsRightHoweverTheProgramWasStarted(@Nullable String command, String stack, String expected) {
        assertThat(MyCodeGuess.of(program(command, stack)).code().text()).isEqualTo(expected);
    }

    @Test
    void twoApplicationsInOneKindOfServerAreToldApart() {
        String server = "org.apache.catalina.startup.Bootstrap";
        assertThat(MyCodeGuess.of(program(server, TOMCAT + "com.acme.Cart.doGet"))
                        .application())
                .isEqualTo("com.acme");
        assertThat(MyCodeGuess.of(program(server, TOMCAT + "org.bank.Loan.doGet"))
                        .application())
                .isEqualTo("org.bank");
    }

    @Test
    void aStackCountsOnceForEachPackageThatItPasses() {
        Recording recording = program(null, "com.acme.A.run io.odd.B.run com.acme.x.C.run", "com.acme.A.run");
        assertThat(PackageWeights.of(recording).roots())
                .containsExactly(new PackageWeights.Root("com.acme", 1), new PackageWeights.Root("io.odd", 0.5));
    }

    @ParameterizedTest
    @CsvSource({
        "com.acme.Cart.pay, MINE",
        "com.acmeish.Cart.pay, LIBRARY",
        "org.x.Job$1.run, MINE",
        "org.x.Jobs.run, LIBRARY",
        "Main.main, MINE",
        "Main$$Lambda.0x01.run, MINE",
        "java.util.List.of, JDK",
        "libc.so.6.read, NATIVE",
        "libc-2.17.so.read, NATIVE",
        "jvm.dll.run, NATIVE",
        "Monitor::wait, NATIVE",
        "[pool a.b], NATIVE",
        "library.Book.lend, LIBRARY"
    })
    void prefixesEndAtAPackageOrAClass(String method, CodeKind kind) {
        assertThat(CodeKind.of(method, MyCode.parse("com.acme.*, org.x.Job (default)")))
                .isEqualTo(kind);
    }

    @Test
    void typedTextIsTidiedOrRefused() {
        assertThat(MyCode.parse(" shop.cart, bank.; shop ").text()).isEqualTo("bank, shop");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MyCode.parse("shop, a/b"))
                .withMessageContaining("a/b");
    }

    @Test
    void foldingKeepsEveryFrameAndNeverHidesMine() {
        Random random = new Random(7);
        List<String> names =
                List.of("java.A.run", "org.lib.B.run", "org.lib.C.run", "org.lib.D.run", "org.lib.E.run", "shop.F.run");
        int folds = 0;
        for (int round = 0; round < 200; round++) {
            List<Frame> stack = random.ints(random.nextInt(40), 0, names.size())
                    .mapToObj(i -> new Frame(Method.named(names.get(i)), 1))
                    .toList();
            List<FoldedStack.Run> runs = FoldedStack.of(stack, MyCode.parse("shop"));
            assertThat(runs.stream().flatMap(run -> run.frames().stream()).toList())
                    .isEqualTo(stack);
            for (FoldedStack.Run run :
                    runs.stream().filter(FoldedStack.Run::isFolded).toList()) {
                folds++;
                assertThat(run.frames())
                        .hasSizeGreaterThan(2)
                        .noneMatch(frame -> frame.method().className().startsWith("shop"));
            }
        }
        assertThat(folds).isPositive();
    }
}
