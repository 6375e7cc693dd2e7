package dev.repomem.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Marks tests that run only under {@code .ci/postgres}. Without it they are left out, and the build says so. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(NeedsDatabase.Condition.class)
public @interface NeedsDatabase {
    /** Leaves the tests out where there is no database. */
    final class Condition implements ExecutionCondition {
        private static final String NOTICE =
                "The tests that need PostgreSQL are left out. To run them too: .ci/postgres ./mvnw verify";
        private static final AtomicBoolean SAID = new AtomicBoolean();

        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            if (TestDatabase.isAvailable()) {
                return ConditionEvaluationResult.enabled("PostgreSQL is running");
            }
            if (!SAID.getAndSet(true)) {
                System.out.println("[WARNING] " + NOTICE);
            }
            return ConditionEvaluationResult.disabled(NOTICE);
        }
    }
}
