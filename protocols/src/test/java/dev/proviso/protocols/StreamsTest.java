package dev.proviso.protocols;

import static dev.proviso.protocols.Checks.eachPasses;
import static dev.proviso.protocols.Checks.exploring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Proviso;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayReader;
import java.io.CharArrayWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
    private static final String TEXT = "ab\u00e9de";
    private static final byte[] BYTES = TEXT.getBytes(UTF_8);

    private static InputStream bytes() {
        return new ByteArrayInputStream(BYTES);
    }

    @TestFactory
    Stream<DynamicTest> theJdksInputStreams(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("bytes"), BYTES);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(BYTES);
        }
        Map<String, Proviso.Query<InputStream>> streams = Map.ofEntries(
                entry("ByteArray", StreamsTest::bytes),
                entry("Buffered", () -> new BufferedInputStream(bytes(), 2)),
                entry("Data", () -> new DataInputStream(bytes())),
                entry("Pushback", () -> new PushbackInputStream(bytes())),
                entry(
                        "Sequence",
                        () -> new SequenceInputStream(
                                new ByteArrayInputStream(BYTES, 0, 2), new ByteArrayInputStream(BYTES, 2, 99))),
                entry("GZIP", () -> new GZIPInputStream(new ByteArrayInputStream(zipped.toByteArray()))),
                entry(
                        "Base64",
                        () -> Base64.getDecoder()
                                .wrap(new ByteArrayInputStream(
                                        Base64.getEncoder().encode(BYTES)))),
                entry("File", () -> new FileInputStream(file.toFile())),
                entry("Files.newInputStream", () -> Files.newInputStream(file)));
        return eachPasses(streams, open -> Driver.of(InputStreamProtocol.class).drive(open.get(), (Object) BYTES));
    }

    @TestFactory
    Stream<DynamicTest> theJdksReaders() {
        Map<String, Proviso.Query<Reader>> readers = Map.of(
                "String", () -> new StringReader(TEXT),
                "CharArray", () -> new CharArrayReader(TEXT.toCharArray()),
                "Buffered", () -> new BufferedReader(new StringReader(TEXT), 2),
                "LineNumber", () -> new LineNumberReader(new StringReader(TEXT)),
                "Pushback", () -> new PushbackReader(new StringReader(TEXT)),
                "InputStream", () -> new InputStreamReader(bytes(), UTF_8));
        return eachPasses(readers, open -> Driver.of(ReaderProtocol.class).drive(open.get(), TEXT));
    }

    @TestFactory
    Stream<DynamicTest> theJdksOutputStreams(@TempDir Path folder) {
        Map<String, Proviso.Query<OutputStream>> streams = Map.of(
                "ByteArray", ByteArrayOutputStream::new,
                "Buffered", () -> new BufferedOutputStream(new ByteArrayOutputStream(), 2),
                "Data", () -> new DataOutputStream(new ByteArrayOutputStream()),
                "Print", () -> new PrintStream(new ByteArrayOutputStream()),
                "GZIP", () -> new GZIPOutputStream(new ByteArrayOutputStream()),
                "File", () -> new FileOutputStream(folder.resolve("out").toFile(), true),
                "null", OutputStream::nullOutputStream);
        return eachPasses(streams, open -> Driver.of(OutputStreamProtocol.class).drive(open.get()));
    }

    @TestFactory
    Stream<DynamicTest> theJdksWriters() {
        Map<String, Proviso.Query<Writer>> writers = Map.of(
                "String",
                StringWriter::new,
                "CharArray",
                CharArrayWriter::new,
                "Buffered",
                () -> new BufferedWriter(new StringWriter(), 2),
                "Print",
                () -> new PrintWriter(new StringWriter()),
                "OutputStream",
                () -> new OutputStreamWriter(new ByteArrayOutputStream(), UTF_8),
                "null",
                Writer::nullWriter);
        return eachPasses(writers, open -> Driver.of(WriterProtocol.class).drive(open.get()));
    }

    @Test
    void aStreamThatForgetsItsMarkIsFound() {
        exploring(() -> Driver.of(InputStreamProtocol.class)
                        .drive(
                                new ByteArrayInputStream(BYTES) {
                                    @Override
                                    public synchronized void reset() {
                                        super.reset();
                                        mark = 0;
                                    }
                                },
                                (Object) BYTES))
                .hasViolationContaining("reset()");
    }

    @Test
    void aClientThatTrustsOneReadIsFound() {
        exploring(IOException.class, () -> {
                    try (InputStream in = Proviso.stub(InputStreamProtocol.class, (Object) BYTES)) {
                        assertThat(in.read(new byte[3])).isEqualTo(3);
                    }
                })
                .hasViolationContaining("returned 1");
    }

    /** Three bytes can be split in four ways. */
    @Test
    void aClientThatLoopsIsVerifiedForEverySplit() {
        Proviso.Block copy = () -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (InputStream in = Proviso.stub(InputStreamProtocol.class, (Object) new byte[] {1, 2, 3})) {
                in.transferTo(out);
            }
            assertThat(out.toByteArray()).containsExactly(1, 2, 3);
        };
        dev.proviso.junit.assertj.ProvisoAssertions.assertThat(Proviso.explore(Checks.SETTINGS.faults(0), copy))
                .isVerified()
                .hasExecutions(4);
        exploring(IOException.class, copy).isVerified();
    }

    @Test
    void theJdksOwnClientsKeepToTheStubs() {
        exploring(IOException.class, () -> {
                    try (Reader source = Proviso.stub(ReaderProtocol.class, "a\nb");
                            BufferedReader lines = new BufferedReader(source);
                            Writer sink = Proviso.stub(WriterProtocol.class)) {
                        assertThat(lines.readLine()).isEqualTo("a");
                        sink.append(lines.readLine()).append('!');
                    }
                })
                .isVerified();
    }

    @Test
    void aWriteAfterCloseOrAMissingCloseIsTheClientsFault() {
        exploring(IOException.class, () -> {
                    OutputStream out = Proviso.stub(OutputStreamProtocol.class);
                    out.close();
                    out.write(1);
                })
                .hasViolationContaining("called write(1)");
        exploring(IOException.class, () -> {
                    Writer writer = Proviso.stub(WriterProtocol.class);
                    writer.write("a");
                    writer.close();
                })
                .hasViolationContaining("did not call close()");
    }

    @Test
    void aMonitorStaysInStepThroughBulkReads() {
        exploring(() -> {
                    try (InputStream in = Proviso.monitor(bytes(), InputStreamProtocol.class, (Object) BYTES)) {
                        in.skipNBytes(1);
                        assertThat(in.readNBytes(2)).hasSize(2);
                        assertThat(in.transferTo(OutputStream.nullOutputStream()))
                                .isEqualTo(3);
                        assertThat(in.read()).isEqualTo(-1);
                    }
                })
                .isVerified();
    }
}
