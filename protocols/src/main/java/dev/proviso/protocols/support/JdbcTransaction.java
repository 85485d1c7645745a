package dev.proviso.protocols.support;

/** What a connection's protocol shares with those of its statements. */
public final class JdbcTransaction {
    private boolean autoCommit = true;
    private boolean written;

    public boolean isAutoCommit() {
        return autoCommit;
    }

    public void setAutoCommit(boolean autoCommit) {
        this.autoCommit = autoCommit;
    }

    public void write() {
        written |= !autoCommit;
    }

    /** Whether there are changes that closing the connection would leave to the driver's whim. */
    public boolean hasWritten() {
        return written;
    }

    public void end() {
        written = false;
    }
}
