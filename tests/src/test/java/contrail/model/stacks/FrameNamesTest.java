package contrail.model.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.table.Method;
import contrail.model.topics.stacks.FrameNames;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrameNamesTest {
    @ParameterizedTest
    @CsvSource({
        "a.B$$Lambda$12/1831932724.run, a.B$$Lambda.run",
        "a.B$$Lambda$12.1831932724.run, a.B$$Lambda.run",
        "a.B$$Lambda$12+0x0000000800c0b000.18319327.run, a.B$$Lambda.run",
        "a.B$$Lambda/0x00007f2a9c001200.run, a.B$$Lambda.run",
        "a.B$$Lambda.0x00007f2a9c001200.run, a.B$$Lambda.run",
        "a.B$$Lambda$7/00000000A1B2C3D0.run, a.B$$Lambda.run",
        "java.lang.invoke.LambdaForm$DMH/0x0000000800c0b000.invokeStatic, java.lang.invoke.LambdaForm$DMH.invokeStatic",
        "java.lang.invoke.LambdaForm$MH.4711.invoke, java.lang.invoke.LambdaForm$MH.invoke",
        "a.B$$TypeSwitch+0x0000000800c0b000/18319327.typeSwitch, a.B$$TypeSwitch.typeSwitch",
        "a.Hidden/00000000A1B2C3D0.run, a.Hidden.run",
        "jdk.proxy2.$Proxy41.find, jdk.proxy.$Proxy.find",
        "com.sun.proxy.$Proxy7.find, com.sun.proxy.$Proxy.find",
        "sun.reflect.GeneratedMethodAccessor31.invoke, sun.reflect.GeneratedMethodAccessor.invoke",
        "a.B$$EnhancerBySpringCGLIB$$5f1c2ab3.CGLIB$find$3, a.B$$EnhancerBySpringCGLIB.CGLIB$find",
        "a.B$$EnhancerByCGLIB$$1a_2$$FastClassByCGLIB$$2b.invoke, a.B$$EnhancerByCGLIB$$FastClassByCGLIB.invoke",
        "libc.so.6.read, read",
        "libjvm.so.Monitor::wait, Monitor::wait",
        "a.B$$SpringCGLIB$$0.find, a.B$$SpringCGLIB.find",
        "a.B$$SpringCGLIB$$FastClass$$1.invoke, a.B$$SpringCGLIB$$FastClass.invoke",
        "a.B$HibernateProxy$xQ3rTzab.name, a.B$HibernateProxy.name",
        "a.B$MockitoMock$1234$auxiliary$AbCdEfGh.call, a.B$MockitoMock$auxiliary.call",
        "a.B$ByteBuddy$AbCdEfGh.find$accessor$ZyXwVuTs, a.B$ByteBuddy.find$accessor",
        "a.B_$$_jvst4f2_1a.name, a.B_$$_jvst.name"
    })
    void aGeneratedNameLosesWhatChangesBetweenRuns(String recorded, String stable) {
        assertThat(FrameNames.of(recorded)).isEqualTo(stable);
        assertThat(FrameNames.of(stable)).isEqualTo(stable);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.B.lambda$run$0",
                "a.B$1.run",
                "org.h2.Sha256.update",
                "a.B$ProxyMaker2.run",
                "Monitor::wait",
                "inflate.part.0",
                "[truncated stack]"
            })
    void anyOtherNameStays(String name) {
        assertThat(FrameNames.of(name)).isEqualTo(name);
    }

    @Test
    void twoLambdasOfOneClassHaveOneName() {
        Runnable first = () -> {};
        Runnable second = () -> {};
        assertThat(Stream.of(first, second)
                        .map(lambda ->
                                FrameNames.of(new Method(lambda.getClass().getName(), "run", ""))))
                .containsOnly(getClass().getName() + "$$Lambda.run");
    }
}
