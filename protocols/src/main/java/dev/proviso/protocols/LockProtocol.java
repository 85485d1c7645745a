package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.util.concurrent.locks.Lock;

/**
 * A lock that is released as often as it is taken, by the thread that took it. A driver does not block on a lock that it
 * holds, because not every lock is reentrant.
 */
@Interface(of = Lock.class, grammar = """
    import java.util.*;
    import java.util.concurrent.TimeUnit;

    state {
        List<Thread> holders = new ArrayList<>();

        boolean mine() { return holders.contains(Thread.currentThread()); }
    }

    Use  -> (Take { holders.add(Thread.currentThread()); } Use [mine()] unlock { holders.remove(Thread.currentThread()); } | Fail)* ;
    Take -> [!mine()] (lock | lockInterruptibly)
          | [mine()] (lock untried | lockInterruptibly untried)
          | tryLock() returns true
          | tryLock(long time try {0, 1}, TimeUnit unit try {NANOSECONDS}) returns true ;
    Fail -> lockInterruptibly untried throws InterruptedException
          | tryLock() returns false
          | tryLock(long time try {0, 1}, TimeUnit unit try {NANOSECONDS}) returns false may throw InterruptedException ;

    misuse unlock throws IllegalMonitorStateException ;
    """)
public interface LockProtocol {}
