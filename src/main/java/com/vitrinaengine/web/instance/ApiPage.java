package com.vitrinaengine.web.instance;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.OpenApi;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;

/** The API's reference. */
public record ApiPage(Identity identity) {
    /** @param groups the operations, by the first part of their path */
    public record ApiView(
            PageRequest request, String base, OpenApi api, ListMultimap<String, OpenApi.Operation> groups) {}

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        viewer.page("/docs/api", "instance/api", request -> {
            OpenApi api = OpenApi.get();
            ListMultimap<String, OpenApi.Operation> groups =
                    Multimaps.index(api.operations(), OpenApi.Operation::group);
            return new ApiView(request, identity.origin() + "/api/v1", api, groups);
        });
    }
}
