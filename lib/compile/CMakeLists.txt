add_library(mapc_compile STATIC
  adjacency.c apportion.c catalog.c claims.c cluster.c compile.c demand.c divisions.c draw.c
  fragments.c hierarchy.c locations.c made_up.c origins.c overrides.c pieces.c plot.c quotas.c
  relax.c seeding.c slivers.c survivors.c thin.c voronoi.c waters.c)
target_link_libraries(mapc_compile PUBLIC mapc_ledger)
