package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.io.Reader;

/**
 * A reader of the text that it takes as its argument, which must be closed. Any read may be short or may fail; one that
 * fails consumes nothing.
 */
@Interface(of = Reader.class, grammar = """
    import java.io.*;
    import java.nio.CharBuffer;

    state {
        int position;
        int mark = -1;
        int limit;
        // Null until the reader has shown whether it supports marks.
        Boolean marks;
        boolean closed;

        int left() { return content.length() - position; }
        int upTo(long wanted) { return (int) Math.min(wanted, left()); }
        char[] ahead(int count) { return content.substring(position, position + count).toCharArray(); }
        boolean fits(char[] array, int offset, int length) { return offset >= 0 && length >= 0 && length <= array.length - offset; }
    }

    Use(String content) -> (Read | Skip | Mark)* Close+ ;

    Read -> [left() > 0] read() returns content.charAt(position) { position++; }
          | [left() > 0] read(char[] c where (c.length > 0) try {new char[1], new char[8]})
                ( returns upTo(c.length) fills c with ahead(upTo(c.length)) { position += upTo(c.length); }
                | returns int n in 1..upTo(c.length) - 1 fills c with ahead(n) { position += n; } )
          | [left() > 0] read(char[] c try {new char[8]}, int off try {0, 1}, int len where (len > 0 && fits(c, off, len)) try {1, 2, 7})
                ( returns upTo(len) fills c at off with ahead(upTo(len)) { position += upTo(len); }
                | returns int n in 1..upTo(len) - 1 fills c at off with ahead(n) { position += n; } )
          | [left() == 0] ( read() returns -1
                          | read(char[] c where (c.length > 0) try {new char[1]}) returns -1
                          | read(char[] c try {new char[2]}, int off try {1}, int len where (len > 0 && fits(c, off, len)) try {1}) returns -1 )
          | read(char[] c where (c.length == 0) try {new char[0]}) (returns 0 | returns -1 ensure (left() == 0) tolerated)
          | read(char[] c try {new char[2]}, int off where (fits(c, off, 0)) try {1}, 0) (returns 0 | returns -1 ensure (left() == 0) tolerated)
          | read(CharBuffer target try {CharBuffer.allocate(2)})
                (returns int n in 0..left() { position += n; } | returns -1 ensure (left() == 0) | throws IOException)
          | transferTo(Writer out try {Writer.nullWriter()}) (returns left() { position += left(); } | throws IOException)
          | read() throws IOException
          | read(char[] c where (c != null) try {new char[1]}) throws IOException
          | read(char[] c try {new char[1]}, int off try {0}, int len where (fits(c, off, len)) try {1}) throws IOException ;

    Skip -> skip(long wanted in 0..Long.MAX_VALUE try {0, 1, 2, 100})
                ( returns upTo(wanted) { position += upTo(wanted); }
                | returns long n in 1..upTo(wanted) - 1 { position += (int) n; }
                | throws IOException )
          | ready (returns true | returns false | throws IOException) ;

    Mark -> [marks == null] markSupported returns boolean supported in {true, false} { marks = supported; }
          | [marks != null] markSupported returns marks
          | [!Boolean.FALSE.equals(marks)] mark(int readLimit in 0..Integer.MAX_VALUE try {1, 100}) { mark = position; limit = readLimit; marks = true; }
          | mark(int readLimit in 0..Integer.MAX_VALUE try {1, 100}) throws IOException
          | [mark >= 0] reset { position = mark; }
          | [mark >= 0 && position - mark >= limit] reset throws IOException
          | [mark < 0] reset untried (throws IOException | returns tolerated { position = 0; }) ;

    Close -> close may throw IOException { closed = true; } ;

    inherited transferTo, read(CharBuffer) ;

    // Not read(), with which InputStreamReader still returns a character that it decoded before.
    misuse [closed] (read(char[] c try {new char[8]}) throws IOException | ready throws IOException | skip(1) throws IOException | reset throws IOException) ;
    misuse [!closed && left() > 0] read(char[] c try {new char[2]}, int off try {-1, 1}, int len try {-1, 2}) throws IndexOutOfBoundsException ;
    """)
public interface ReaderProtocol {}
