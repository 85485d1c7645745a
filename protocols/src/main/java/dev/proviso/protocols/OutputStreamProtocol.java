package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.io.OutputStream;

/** A stream that must be closed, and is not written to afterwards. Any call may fail; a close that fails still counts. */
@Interface(of = OutputStream.class, grammar = """
    import java.io.IOException;

    state { boolean closed; }

    Use   -> (Write | flush may throw IOException)* Close (Close | flush untried may throw IOException)* ;
    Write -> write(int b) may throw IOException
           | write(byte[] b where (b != null)) may throw IOException
           | write(byte[] b try {new byte[] {1, 2, 3}}, int off in 0..b.length, int len in 0..b.length - off) may throw IOException ;
    Close -> close may throw IOException { closed = true; } ;

    misuse [!closed] write(byte[] b try {new byte[2]}, int off try {-1, 1}, int len try {2}) throws IndexOutOfBoundsException ;
    """)
public interface OutputStreamProtocol {}
