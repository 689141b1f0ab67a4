-- A run may read imported things of any kind, not only collections.
ALTER TABLE "Run" ADD COLUMN "alsoReads" TEXT[];
UPDATE "Run" SET "alsoReads" = ARRAY(SELECT 'collection_' || collection FROM unnest("collectionIds") collection);
ALTER TABLE "Run" DROP COLUMN "collectionIds";
