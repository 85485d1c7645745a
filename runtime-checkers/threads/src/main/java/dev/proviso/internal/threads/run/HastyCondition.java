package dev.proviso.internal.threads.run;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** Stands in for a condition during one call of {@code await()}, which it ends spuriously. */
@SuppressWarnings("WaitNotInLoop")
record HastyCondition(Condition real) implements Condition {
    @Override
    public void await() throws InterruptedException {
        real.awaitNanos(0);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return real.await(time, unit);
    }

    @Override
    public void awaitUninterruptibly() {
        real.awaitUninterruptibly();
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        return real.awaitNanos(nanos);
    }

    @Override
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return real.awaitUntil(deadline);
    }

    @Override
    public void signal() {
        real.signal();
    }

    @Override
    public void signalAll() {
        real.signalAll();
    }
}
