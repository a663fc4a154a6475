/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* The wires leave the guest as frames on a UART: a kind, a length (u16, little-endian) and a body.
 * rig/header.py is the other end, and describes each kind. */
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>

#define RIG_LONGEST_BODY 512

void rig_send(u8 kind, const void *head, int head_size, const void *rest, int rest_size);

/* `hear` is called in an interrupt. */
void rig_listen(u8 kind, void (*hear)(const u8 *body, int size));

/* Each driver binds to a node of the device tree, so udev loads it as it loads a Pi's. None can be unloaded. */
#define RIG_DRIVER(node, probe_function, description)                                              \
	static const struct of_device_id nodes[] = { { .compatible = node }, {} };                 \
	MODULE_DEVICE_TABLE(of, nodes);                                                            \
	static struct platform_driver rig_driver = {                                               \
		.probe = probe_function,                                                           \
		.driver = { .name = KBUILD_MODNAME, .of_match_table = nodes, .suppress_bind_attrs = true }, \
	};                                                                                         \
	builtin_platform_driver(rig_driver);                                                       \
	MODULE_DESCRIPTION(description);                                                           \
	MODULE_LICENSE("Dual MIT/GPL")
