package dev.proviso.internal.protocol;

import dev.proviso.internal.code.Handler;
import dev.proviso.internal.code.StandIn;
import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Operation;
import dev.proviso.internal.values.TypeUse;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The protocol of an interface with no grammar. It needs no generated code, so any result type can have one. */
public final class ProxyProtocol extends Protocol {
    private static final ClassValue<ProxyProtocol> BY_TYPE = new ClassValue<>() {
        @Override
        protected ProxyProtocol computeValue(Class<?> type) {
            return new ProxyProtocol(type);
        }
    };

    private final Map<Method, Integer> operations = new ConcurrentHashMap<>();

    private ProxyProtocol(Class<?> type) {
        super(type, type, Graph.unconstrained(operationsOf(type)));
    }

    public static ProxyProtocol of(Class<?> type) {
        return BY_TYPE.get(type);
    }

    private static Operation[] operationsOf(Class<?> type) {
        Map<String, Operation> sorted = new TreeMap<>();
        for (Method method : type.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers())) {
                String parameters = Signature.parametersOf(method);
                boolean isVoid = method.getReturnType() == void.class;
                Operation operation =
                        new Operation("", method.getName(), parameters, isVoid, false, method.isDefault(), false);
                sorted.merge(method.getName() + " " + parameters, operation, (a, b) -> a.hasBody() ? b : a);
            }
        }
        return sorted.values().toArray(new Operation[0]);
    }

    @Override
    protected Object newStandIn(Handler handler) {
        ClassLoader own = subject.getClassLoader();
        boolean ofJdk = own == null || own == ClassLoader.getPlatformClassLoader();
        return Proxy.newProxyInstance(
                ofJdk ? StandIn.class.getClassLoader() : own,
                new Class<?>[] {subject, StandIn.class},
                (proxy, method, arguments) -> dispatch(handler, proxy, method, arguments));
    }

    private @Nullable Object dispatch(Handler handler, Object proxy, Method method, @Nullable Object @Nullable [] given)
            throws Throwable {
        @Nullable Object[] arguments = given == null ? Handler.NO_ARGUMENTS : given;
        if (method.getDeclaringClass() == StandIn.class) {
            return handler;
        }
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" -> handler.standInEquals(arguments[0]);
                case "hashCode" -> handler.standInHashCode();
                default -> handler.standInToString();
            };
        }
        Integer operation = operations.get(method);
        if (operation == null) {
            operation = signatures(null).operationOf(method, false);
            operations.put(method, operation);
        }
        Object result = handler.call(operation, arguments);
        return result == Handler.RUN_BODY ? runBody(proxy, method, arguments) : result;
    }

    private static @Nullable Object runBody(Object proxy, Method method, @Nullable Object[] arguments)
            throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        if (Modifier.isPublic(owner.getModifiers())) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner)
                .asFixedArity()
                .bindTo(proxy)
                .invokeWithArguments(arguments);
    }

    @Override
    Class<?> load(String typeName) {
        return TypeUse.load(typeName, subject.getClassLoader());
    }
}
