package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Secrets;
import contrail.model.schema.Csv;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is masked, and what stays. In the cases, a star stands for the mask. */
class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -Ddb.password=hunter2 -Xmx1g | -Ddb.password=* -Xmx1g
            -Ddb.password=two words - three -Xmx1g | -Ddb.password=* -Xmx1g
            -Ddb.password= -Xmx1g | -Ddb.password= -Xmx1g
            -DdbPassOld=x --verbose | -DdbPassOld=* --verbose
            password = "a b" user=me | password = * user=me
            password='a'b c' user=me | password=* user=me
            password="never closed -Xmx1g | password=*
            Server=db;AccountKey=a b;c | Server=db;AccountKey=*
            /login?next=a%26token%3Dabc | /login?next=a%26token%3D*
            Authorization: Bearer abc | Authorization: *
            -Dheaders=Authorization: Basic abc== -Xss1m | -Dheaders=Authorization: * -Xss1m
            -Dheaders=a=b,Authorization=Bearer abc -Xss1m | -Dheaders=a=b,Authorization=* -Xss1m
            curl -H X-Api-Key:abc --silent | curl -H X-Api-Key:* --silent
            sent bearer abc/d+e twice | sent bearer * twice
            sent eyJhbGc.eyJzdWI.c2ln twice | sent * twice
            {"user":"me","password":"a \\" b","port":1} | {"user":"me","password":*,"port":1}
            {\\"secretValue\\" : \\"a,b\\",\\"port\\":1} | {\\"secretValue\\" : *,\\"port\\":1}
            -Dj={"credentials":{"a":"x -y"}} -Xss1m | -Dj={"credentials":* -Xss1m
            {password:1234} | {password:*
            <password>abc</password> | <password>*
            App --password two words --port 80 | App --password * --port 80
            App -storepass -abc | App -storepass *
            App --no-auth --port 80 | App --no-auth --port 80
            ["--token", "abc", "--port"] | ["--token", *, "--port"]
            curl -u admin:abc -v | curl -u admin:* -v
            curl -uadmin:abc -v | curl -uadmin:* -v
            curl --user=me@example.org:abc -v | curl --user=me@example.org:* -v
            mysql -u root -pabc -h db | mysql -u root -p* -h db
            login -u root -p abc | login -u root -p *
            jdbc:oracle:thin:scott/abc@h:1521/x | jdbc:oracle:thin:*@h:1521/x
            jdbc:oracle:thin:scott/"a b@c"@//h | jdbc:oracle:thin:*@//h
            sqlplus scott/abc@h | sqlplus scott/*@h
            https://abc@host/x | https://*@host/x
            https://abc:x-oauth-basic@host/x | https://*@host/x
            -Durl=amqp://me:a@b/c#d@host/x -Xss1m | -Durl=amqp://*@host/x -Xss1m
            amqp://me:a b@host/x | amqp://*@host/x
            http://host/?password=a@b c | http://*
            """)
    void secretsAreMaskedOnceAndForAll(String text, String expected) {
        String masked = Secrets.mask(text);
        assertThat(masked).isEqualTo(expected.replace("*", Secrets.MASK));
        assertThat(Secrets.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmx1g -XX:+UseG1GC -Duser.name=me -p mods -jar app.jar",
                "reading from auth:8443, in Parser.nextToken:42",
                "TokenBucket: no permit",
                "jdbc:oracle:thin:@db:1521/orders",
                "http://db:8080/orders by me@example.org",
                "file:///home/me@work/app.jar",
                "java/lang/Object@0x00000000E0 and shop/Cart@0x00000000E0",
                "VirtualThread[#21]/runnable@ForkJoinPool-1-worker-1",
                "java.base@25/java.lang.Thread.run(Thread.java:1474)"
            })
    void ordinaryTextStays(String text) {
        assertThat(Secrets.mask(text)).isEqualTo(text);
    }

    @Test
    void aValueEndsWithItsLineAndAMaskedNameLeavesItsSentenceWhole() {
        assertThat(Secrets.mask("Cookie: a=b; c=d\r\nHost: shop"))
                .isEqualTo("Cookie: " + Secrets.MASK + "\r\nHost: shop");
        String sentence = Secrets.mask("GET /?token=abc") + " held Ledger for 2 s";
        assertThat(Secrets.mask(sentence)).isEqualTo(sentence);
    }

    /** A search that began anew at each repeat would take hours over these, and a recursive one would overflow. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a", "key", "-", " ", "\\", "\"", "://", "://a:b ", "a:", "a/", "-u ", "=-u", "-u@", "Bearer ", "eyJ",
                "pw=\n", "<a"
            })
    void longRepeatsAreReadToTheirEnd(String piece) {
        String text = "@ " + piece.repeat(500_000) + ":\n\n.\npassword=hunter2";
        assertThat(Secrets.mask(text)).endsWith(Secrets.MASK).doesNotContain("hunter2");
    }

    @Property(tries = 2000, seed = "1")
    void aPasswordOfAnySignsIsMaskedWhole(
            @ForAll
                    @Chars({'Q', '@', ':', '/', '=', '&', ';', ',', '#', '"', '\\', '{', '}', '%'})
                    @StringLength(max = 12)
                    String signs) {
        String password = "Q" + signs + "Q";
        for (String form :
                List.of("-Dpw=%s -Xss1m", "--password %s", "-u me:%s", "x://me:%s@h", "jdbc:oracle:oci:me/%s@h")) {
            assertThat(Secrets.mask(form.formatted(password))).doesNotContain("Q");
        }
    }

    @Test
    void controlCharactersReachNeitherCsvNorText() {
        String name = "\u001b[2Ja\rb\u009bc\u0007\u202ed\te\nf";
        assertThat(Csv.harmless(name)).isEqualTo(" [2Ja b c  d\te\nf");
        assertThat(Csv.harmless("\u0000=1+1")).isEqualTo("' =1+1");
        assertThat(ControlCharacters.blanked(name)).isEqualTo(" [2Ja b c  d e f");
    }
}
