package dev.proviso.internal.graph;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Reads a grammar file the same way for the compiler and for the test that checks it is unchanged. */
public final class GrammarFile {
    private GrammarFile() {}

    /**
     * Returns the text without a byte order mark, with every line ended by a line feed.
     *
     * @throws java.nio.charset.CharacterCodingException if the file is not UTF-8
     */
    public static String read(InputStream in) throws IOException {
        String text = StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(in.readAllBytes()))
                .toString();
        return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }

    public static long checksum(String text) {
        CRC32 checksum = new CRC32();
        checksum.update(text.getBytes(StandardCharsets.UTF_8));
        return checksum.getValue();
    }
}
