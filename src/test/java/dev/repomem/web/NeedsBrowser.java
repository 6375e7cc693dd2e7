package dev.repomem.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Marks tests that run only with {@code -Dbrowser}, and then fail without one. Otherwise the build says that they are left out. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsBrowser.Condition.class)
@interface NeedsBrowser {
    final class Condition implements ExecutionCondition {
        private static final String NOTICE =
                "The tests that need Chromium are left out. To run them too: ./mvnw verify -Dbrowser";
        private static final AtomicBoolean SAID = new AtomicBoolean();

        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            if (System.getProperty("browser") != null) {
                return ConditionEvaluationResult.enabled("A browser was asked for");
            }
            if (!SAID.getAndSet(true)) {
                System.out.println("[WARNING] " + NOTICE);
            }
            return ConditionEvaluationResult.disabled(NOTICE);
        }
    }
}
