package com.vitrinaengine.net;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.vitrinaengine.net.connect.Route;
import io.netty.channel.ChannelOutboundInvoker;
import java.net.Socket;
import java.net.http.HttpClient;
import org.junit.jupiter.api.Test;

class NetStructureTest {
    private static final String NET = "com.vitrinaengine.net";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(NET);

    @Test
    void noSourceFilesFormACycle() {
        SliceAssignment byFile = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getName().startsWith(NET)
                        ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "source files";
            }
        };

        slices().assignedFrom(byFile).should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheRouteOpensConnections() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Route.class)
                .should()
                .callMethodWhere(DescribedPredicate.describe("connects", NetStructureTest::connects))
                .check(CLASSES);
    }

    private static boolean connects(JavaMethodCall call) {
        JavaClass owner = call.getTargetOwner();
        return call.getName().equals("connect")
                ? owner.isAssignableTo(Socket.class) || owner.isAssignableTo(ChannelOutboundInvoker.class)
                : call.getName().startsWith("new") && owner.isEquivalentTo(HttpClient.class);
    }
}
