package gridviz;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * A solution's main method, found and called as Java 25 does it.
 *
 * <p>It need not be public or static, nor take arguments (JEP 512). Where an older `java` refuses
 * such a one, the judge finds that out by a run of the solution's own.
 */
public final class MainMethod {
    private final Class<?> type;
    private final Method method;

    public MainMethod(Class<?> type) throws NoSuchMethodException {
        this.type = type;
        Method withArguments = declared(type, String[].class);
        method = withArguments != null ? withArguments : declared(type);
        if (method == null) throw new NoSuchMethodException(type.getName() + ".main");
        method.setAccessible(true);
    }

    /** What the solution throws is the cause of an InvocationTargetException. */
    public void call(String[] arguments) throws ReflectiveOperationException {
        Object owner = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            owner = constructor.newInstance();
        }
        if (method.getParameterCount() == 0) method.invoke(owner);
        else method.invoke(owner, (Object) arguments);
    }

    /** The one with these parameters that the class has or inherits and is not private, or null. */
    private static Method declared(Class<?> type, Class<?>... parameters) {
        for (; type != null; type = type.getSuperclass()) {
            try {
                Method found = type.getDeclaredMethod("main", parameters);
                if (!Modifier.isPrivate(found.getModifiers())) return found;
            } catch (NoSuchMethodException absent) { // Its parent may have one.
            }
        }
        return null;
    }
}
