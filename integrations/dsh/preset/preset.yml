name: Minecraft
description: Plays Minecraft with a bot of Golem's, and has no shell.
