package com.vitrinaengine.web.instance;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.verify.Doctor;
import com.vitrinaengine.verify.Verifiability;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;

/** The doctor's findings, and the steps to an instance that sites can verify. */
public record VerifiablePage(Verifiability verifiability) {
    public static final String PATH = "/verifiable";

    public record VerifiableView(PageRequest request, List<Doctor.Line> findings) {
        public boolean isVerifiable() {
            return !findings.isEmpty() && findings.stream().noneMatch(line -> line.mark() == Doctor.Mark.FAIL);
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        instanceAdmin.page(
                PATH, "instance/verifiable", request -> new VerifiableView(request, verifiability.findings()));
    }
}
