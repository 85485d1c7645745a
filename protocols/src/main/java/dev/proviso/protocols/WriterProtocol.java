package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.io.Writer;

/** A writer that must be closed, and is not used afterwards. Any call may fail; a close that fails still counts. */
@Interface(of = Writer.class, grammar = """
    import java.io.IOException;

    state { boolean closed; }

    Use    -> (Write | Append | flush may throw IOException)* Close+ ;
    Write  -> write(int c try {'a', 0xE9}) may throw IOException
            | write(char[] c where (c != null)) may throw IOException
            | write(String text where (text != null)) may throw IOException
            | write(char[] c try {new char[] {'a', 'b'}}, int off in 0..c.length, int len in 0..c.length - off) may throw IOException
            | write(String text try {"ab"}, int off in 0..text.length(), int len in 0..text.length() - off) may throw IOException ;
    Append -> append(char c) returns self may throw IOException
            | append(CharSequence text try {"ab", "", null}) returns self may throw IOException
            | append(CharSequence text try {"ab"}, int start in 0..String.valueOf(text).length(), int end in start..String.valueOf(text).length())
                  returns self may throw IOException ;
    Close  -> close may throw IOException { closed = true; } ;

    misuse [!closed] write(char[] c try {new char[2]}, int off try {-1, 1}, int len try {2}) throws IndexOutOfBoundsException ;
    """)
public interface WriterProtocol {}
