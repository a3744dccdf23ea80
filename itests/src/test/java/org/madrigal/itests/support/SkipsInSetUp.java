package org.madrigal.itests.support;

import java.util.Optional;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * Reports each test as skipped when its class's {@code @BeforeAll} cannot have a peer. Surefire would count none, and
 * so {@code CI=true} would not notice. It applies to every class here.
 */
public final class SkipsInSetUp implements LifecycleMethodExecutionExceptionHandler, ExecutionCondition {
    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        if (!(thrown instanceof TestAbortedException)) {
            throw thrown;
        }
        store(context).put(SkipsInSetUp.class, thrown.getMessage());
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return reason(context)
                .map(ConditionEvaluationResult::disabled)
                .orElse(ConditionEvaluationResult.enabled("its set-up has all that it needs"));
    }

    /** What was never set up cannot be torn down. */
    @Override
    public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        if (reason(context).isEmpty() || !(thrown instanceof NullPointerException)) {
            throw thrown;
        }
    }

    private static Optional<String> reason(ExtensionContext context) {
        return Optional.ofNullable(store(context).get(SkipsInSetUp.class, String.class));
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.GLOBAL);
    }
}
