import { useQuery } from '@tanstack/react-query';

/** Loads code when it is first needed. Unlike Suspense, it holds no placeholder on screen for a least time. */
export function useLazyModule<Module>(name: string, load: () => Promise<Module>): Module | undefined {
  return useQuery({
    queryKey: ['module', name],
    queryFn: load,
    staleTime: 'static',
    gcTime: Infinity,
    structuralSharing: false,
    throwOnError: true,
  }).data;
}
