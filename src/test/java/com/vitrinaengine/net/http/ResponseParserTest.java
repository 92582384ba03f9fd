package com.vitrinaengine.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.testing.Site;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class ResponseParserTest {
    @Property(seed = "5", tries = 500)
    void theBodyIsTheSameHoweverItIsFramedCompressedAndSplit(
            @ForAll @Size(max = 3000) byte[] content, @ForAll boolean chunked, @ForAll boolean gzip, @ForAll long seed)
            throws Failure {
        Random random = new Random(seed);
        Reader reader = new Reader();

        assertThat(reader.feed(response(content, chunked, gzip, random), random))
                .isTrue();
        reader.body.end();
        assertThat(reader.received.toByteArray()).isEqualTo(content);
    }

    @Property(seed = "6", tries = 500)
    void aResponseThatIsCutOffIsNeverComplete(
            @ForAll @Size(min = 1, max = 300) byte[] content, @ForAll boolean chunked, @ForAll long seed)
            throws Failure {
        Random random = new Random(seed);
        byte[] whole = response(content, chunked, false, random);
        Reader reader = new Reader();

        assertThat(reader.feed(Arrays.copyOf(whole, 1 + random.nextInt(whole.length - (chunked ? 3 : 1))), random))
                .isFalse();
        assertThatThrownBy(reader.parser::closed)
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.fault().reason()).isEqualTo(Reason.INCOMPLETE_RESPONSE));
    }

    @Property(seed = "7", tries = 3000)
    void damageIsAFaultOfTheSiteAndNeverACrash(
            @ForAll @Size(max = 60) byte[] content, @ForAll boolean chunked, @ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = response(content, chunked, true, random);
        IntStream.range(0, 1 + random.nextInt(3))
                .forEach(i -> bytes[random.nextInt(bytes.length)] = (byte) random.nextInt());
        Reader reader = new Reader();
        try {
            reader.feed(bytes, random);
            assertThat(reader.received.size()).isLessThanOrEqualTo(Reader.LIMIT);
        } catch (Failure failure) {
            assertThat(failure.fault().reason()).isIn(Reason.INVALID_RESPONSE, Reason.UNDECODABLE_BODY);
        }
    }

    @Property(seed = "8", tries = 50)
    void aBlankLineBeforeTheStatusIsPassedOverHoweverItIsSplit(@ForAll long seed) throws Failure {
        byte[] bytes = (" ".repeat(3000) + "\nHTTP/1.1 204 No Content\r\n\r\n").getBytes(ISO_8859_1);

        assertThat(new Reader().feed(bytes, new Random(seed))).isTrue();
    }

    private static byte[] response(byte[] content, boolean chunked, boolean gzip, Random random) {
        String body = new String(gzip ? Site.gzip(content) : content, ISO_8859_1);
        String end = random.nextBoolean() ? "\r\n" : "\n";
        String head = "HTTP/1.1 100 Continue" + end + end + "HTTP/1.1 200 OK" + end
                + (gzip ? "Content-Encoding: gzip" + end : "");
        if (!chunked) {
            return (head + "Content-Length: " + body.length() + end + end + body).getBytes(ISO_8859_1);
        }
        String chunks = Splitter.fixedLength(1 + random.nextInt(100))
                .omitEmptyStrings()
                .splitToStream(body)
                .map(chunk -> Integer.toHexString(chunk.length()) + end + chunk + end)
                .collect(Collectors.joining());
        return (head + "Transfer-Encoding: chunked" + end + end + chunks + "0\r\n\r\n").getBytes(ISO_8859_1);
    }

    private static final class Reader implements ResponseParser.Listener, BodyReader {
        @Override
        public boolean wantsHeader(String name) {
            return false;
        }

        static final int LIMIT = 5000;

        final ResponseParser parser = new ResponseParser(this);
        final ByteArrayOutputStream received = new ByteArrayOutputStream();
        Body body;

        boolean feed(byte[] bytes, Random random) throws Failure {
            int at = 0;
            while (at < bytes.length) {
                int count = Math.min(bytes.length - at, 1 + random.nextInt(40));
                if (parser.feed(ByteBuffer.wrap(bytes, at, count))) {
                    return true;
                }
                at += count;
            }
            return false;
        }

        @Override
        public void responseBegins() {}

        @Override
        public boolean head(ResponseHead head) throws Failure {
            body = new Body(head, this, begin(head));
            return true;
        }

        @Override
        public boolean body(ByteBuffer bytes) throws Failure {
            return body.accept(bytes);
        }

        @Override
        public int begin(ResponseHead head) {
            return LIMIT;
        }

        @Override
        public void read(ByteBuffer bytes) {
            while (bytes.hasRemaining()) {
                received.write(bytes.get());
            }
        }
    }
}
