package com.vitrinaengine.importer;

import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.MonitorRef;
import java.util.Map;

/**
 * What an import did, or in a preview would do.
 *
 * @param plan with its notes brought up to date
 * @param added the new monitors in the file's order, by their names in the file; those of a preview do not exist
 * @param present the workspace's monitor for each that was skipped as there already, by its name in the file
 */
public record ImportResult(ImportPlan plan, Map<String, MonitorRef> added, Map<String, MonitorRef> present) {}
