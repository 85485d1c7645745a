package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.util.concurrent.Flow;

/** A publisher, which gives each subscriber a {@link SubscriptionProtocol} before any other signal. */
@Interface(of = Flow.Publisher.class, grammar = """
    import java.util.*;
    import java.util.concurrent.Flow.Subscriber;

    state {
        List<Subscriber<?>> known = new ArrayList<>();
        List<Subscriber<?>> waiting = new ArrayList<>();
    }

    Use -> ( subscribe(Subscriber<?> s where (s != null && !known.contains(s))) { known.add(s); waiting.add(s); }
             Use
             !(Subscriber<?> next in waiting).onSubscribe(new SubscriptionProtocol(next)) { waiting.remove(next); } )* ;

    misuse subscribe(null) throws NullPointerException ;
    """)
public interface PublisherProtocol {}
