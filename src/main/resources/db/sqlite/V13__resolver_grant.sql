-- Whether a workspace's DNS monitors may ask the machine's own resolver. The first may, and those that do so already.
ALTER TABLE workspaces ADD COLUMN resolver INTEGER NOT NULL DEFAULT FALSE;
UPDATE workspaces SET resolver = TRUE
  WHERE serial = 1 OR serial IN (SELECT workspace FROM monitors WHERE life = 'active' AND url LIKE 'dns:%' AND url NOT LIKE 'dns://%');
