package dev.proviso.examples;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Here because this module is the one that has all the others on its class path. */
class ArchitectureTest {
    @Test
    void noPackageIsOnACycle() {
        JavaClasses product = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.proviso");
        assertThat(product)
                .map(type -> type.getPackageName())
                .contains("dev.proviso", "dev.proviso.processor", "dev.proviso.junit", "dev.proviso.protocols");
        slices().matching("dev.(**)").should().beFreeOfCycles().check(product);
    }
}
