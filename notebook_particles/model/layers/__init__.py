"""What an effect draws: emitters, meshes, axes and overlays."""
