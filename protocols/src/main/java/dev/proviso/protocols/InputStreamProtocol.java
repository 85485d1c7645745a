package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.io.InputStream;

/**
 * A stream of the bytes that it takes as its argument, which must be closed. Any read may be short or may fail; one that
 * fails consumes nothing.
 */
@Interface(of = InputStream.class, grammar = """
    import java.io.*;
    import java.util.Arrays;

    state {
        int position;
        int mark = -1;
        int limit;
        // Null until the stream has shown whether it supports marks.
        Boolean marks;
        boolean closed;

        int left() { return content.length - position; }
        int upTo(long wanted) { return (int) Math.min(wanted, left()); }
        byte[] ahead(int count) { return Arrays.copyOfRange(content, position, position + count); }
        boolean fits(byte[] array, int offset, int length) { return offset >= 0 && length >= 0 && length <= array.length - offset; }
        boolean markHolds() { return Boolean.TRUE.equals(marks) && position - mark < limit; }
    }

    Use(byte[] content) -> (Read | Bulk | Skip | Mark)* Close+ ;

    Read -> [left() > 0] read() returns (content[position] & 0xFF) { position++; }
          | [left() > 0] read(byte[] b where (b.length > 0) try {new byte[1], new byte[8]})
                ( returns upTo(b.length) fills b with ahead(upTo(b.length)) { position += upTo(b.length); }
                | returns int n in 1..upTo(b.length) - 1 fills b with ahead(n) { position += n; } )
          | [left() > 0] read(byte[] b try {new byte[8]}, int off try {0, 1}, int len where (len > 0 && fits(b, off, len)) try {1, 2, 7})
                ( returns upTo(len) fills b at off with ahead(upTo(len)) { position += upTo(len); }
                | returns int n in 1..upTo(len) - 1 fills b at off with ahead(n) { position += n; } )
          | [left() == 0] ( read() returns -1
                          | read(byte[] b where (b.length > 0) try {new byte[1]}) returns -1
                          | read(byte[] b try {new byte[2]}, int off try {1}, int len where (len > 0 && fits(b, off, len)) try {1}) returns -1 )
          // At its end, ByteArrayInputStream answers even an empty read with -1.
          | read(byte[] b where (b.length == 0) try {new byte[0]}) (returns 0 | returns -1 ensure (left() == 0) tolerated)
          | read(byte[] b try {new byte[2]}, int off where (fits(b, off, 0)) try {1}, 0) (returns 0 | returns -1 ensure (left() == 0) tolerated)
          | read() throws IOException
          | read(byte[] b where (b != null) try {new byte[1]}) throws IOException
          | read(byte[] b try {new byte[1]}, int off try {0}, int len where (fits(b, off, len)) try {1}) throws IOException ;

    Bulk -> readAllBytes (returns ahead(left()) { position += left(); } | throws IOException)
          | readNBytes(int len in 0..Integer.MAX_VALUE try {0, 2, 100}) (returns ahead(upTo(len)) { position += upTo(len); } | throws IOException)
          | readNBytes(byte[] b try {new byte[8]}, int off try {1}, int len where (fits(b, off, len)) try {0, 2, 7})
                (returns upTo(len) fills b at off with ahead(upTo(len)) { position += upTo(len); } | throws IOException)
          | transferTo(OutputStream out try {OutputStream.nullOutputStream()}) (returns left() { position += left(); } | throws IOException) ;

    // FileInputStream skips past its end, and available is only an estimate.
    Skip -> skip(long wanted in 0..Long.MAX_VALUE try {0, 1, 2, 100})
                ( returns upTo(wanted) { position += upTo(wanted); }
                | returns long n in 0..upTo(wanted) - 1 { position += (int) n; }
                | returns long n in left() + 1..wanted tolerated { position += left(); }
                | throws IOException )
          | skip(long wanted where (wanted < 0)) untried (returns 0 | throws IOException)
          | skipNBytes(long n where (n <= left()) try {0, 1, 2}) (returns { position += (int) Math.max(n, 0); } | throws IOException)
          | skipNBytes(long n where (n > left())) untried (throws EOFException | returns tolerated) { position += left(); }
          | available (returns left() | returns int n in 0..left() - 1 | returns int n where (n > 0) tolerated | throws IOException) ;

    Mark -> [marks == null] markSupported returns boolean supported in {true, false} { marks = supported; }
          | [marks != null] markSupported returns marks
          | mark(int readLimit try {1, 100}) { mark = position; limit = readLimit; }
          | [mark >= 0 && !Boolean.FALSE.equals(marks)] reset { position = mark; }
          | [mark >= 0 && !markHolds()] reset throws IOException
          | [mark < 0] reset untried (throws IOException | returns tolerated { position = 0; }) ;

    Close -> close may throw IOException { closed = true; } ;

    inherited transferTo ;

    misuse [!closed && left() > 0] read(byte[] b try {new byte[2]}, int off try {-1, 1}, int len try {-1, 2}) throws IndexOutOfBoundsException ;
    """)
public interface InputStreamProtocol {}
