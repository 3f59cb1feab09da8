"""From format 1, which release 0.1.0 wrote, to format 2.

A step works on plain JSON and imports nothing of the game's, which will go on changing.
"""

from solo_gm.campaign.migrations.migration import Migration

MIGRATION = Migration()
