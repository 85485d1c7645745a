package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.util.concurrent.Flow;

/**
 * A subscription and the signals to its subscriber, which it takes as its argument: never more items than were
 * requested, and nothing after the end. Signals that are on their way may still arrive after a cancel. A stub's items are
 * the samples named {@code item}.
 */
@Interface(of = Flow.Subscription.class, grammar = """
    import java.util.concurrent.Flow.Subscriber;

    state { long demand; }

    Active(Subscriber<?> subscriber) ->
        (Request | Item)* (End | cancel Cancelled | request(long n where (n <= 0) try {0, -1}) Refused) ;

    Request   -> request(long n in 1..Long.MAX_VALUE try {1, 2, Long.MAX_VALUE}) { demand = demand + n < 0 ? Long.MAX_VALUE : demand + n; } ;
    Item      -> [demand > 0] !subscriber.onNext(Object item where (item != null)) { if (demand < Long.MAX_VALUE) demand--; } ;
    End       -> (!subscriber.onComplete | !subscriber.onError(Throwable e where (e != null) try {new IllegalStateException("the source failed")})) Over ;
    Cancelled -> (Ignored | Item)* End? ;
    Over      -> Ignored* ;
    Ignored   -> request(long n try {1, 0}) | cancel ;

    // A request for nothing is answered by an error, unless a real publisher was already at its end.
    Refused   -> (request(long n) untried | Item)*
                 ( !subscriber.onError(IllegalArgumentException e) Over | [!isStub()] End | cancel untried Cancelled ) ;
    """)
public interface SubscriptionProtocol {}
