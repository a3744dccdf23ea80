package org.madrigal.itests.kernel;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Runs a class's test methods in the JVM of the {@link KernelVm}. Each takes one parameter, a {@link Lab} or an {@link IbLab}. They share
 * nothing with the tests on the host, so they run beside those, one at a time.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith(InGuest.Forwarder.class)
@Timeout(value = 15, unit = TimeUnit.MINUTES)
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("the kernel VM")
@interface InGuest {
    final class Forwarder implements InvocationInterceptor, ParameterResolver {
        @Override
        public void interceptTestMethod(
                Invocation<Void> here, ReflectiveInvocationContext<Method> test, ExtensionContext context)
                throws Throwable {
            here.skip();
            KernelVm.shared().run(test.getTargetClass(), test.getExecutable());
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            Class<?> type = parameter.getParameter().getType();
            return type == Lab.class || type == IbLab.class;
        }

        /** The lab is made in the guest. */
        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return null;
        }
    }
}
