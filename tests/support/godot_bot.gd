extends SceneTree
## Plays each run of runs.json in its level, by the input actions, and writes where the player went and what happened.

const SETTLE := 3
const SIGNALS := ["reached", "opened", "taken", "player_entered"]

var runs: Array = JSON.parse_string(FileAccess.get_file_as_string("res://runs.json"))
var results := []


func _initialize() -> void:
	for run: Dictionary in runs:
		await play(run)
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


func play(run: Dictionary) -> void:
	var level: Node3D = load(run.scene).instantiate()
	root.add_child(level)
	await physics_frame
	var player: CharacterBody3D = level.player
	var result := {"feet": [], "events": [], "rays": []}
	var note := func(what: String, label: String) -> void: result.events.append([what, label, result.feet.size() + 1])
	player.respawned.connect(note.bind("respawned", ""))
	for marker in level.get_node("Markers").get_children():
		for what: String in SIGNALS.filter(marker.has_signal):
			marker.connect(what, note.bind(what, marker.label) if what == "opened" else note.bind(what, marker.label).unbind(1))
	for action: StringName in ["move_forward", "move_back"]:
		InputMap.action_set_deadzone(action, 0.0)
		InputMap.action_set_deadzone(action.replace("forward", "left").replace("back", "right"), 0.0)
	for _tick in SETTLE:
		await physics_frame
	for ray: Array in run.rays:
		var hit: Dictionary = player.ray(to_godot(ray[0]), to_godot(ray[1]), ray[2])
		result.rays.append([hit.collider.get_meta("footfall_name"), from_godot(hit.position)] if hit else null)
	for index: int in run.ticks.size():
		var tick: Dictionary = run.ticks[index]
		var wish := to_godot(tick.wish + [0])
		player.rotation.y = atan2(-wish.x, -wish.z) if wish else deg_to_rad(tick.heading)
		hold("move_forward", wish.length())
		# A press that a script makes counts from the next tick.
		var next: Dictionary = run.ticks[mini(index + 1, run.ticks.size() - 1)]
		hold("jump", float(next.jump or tick.rise > 0))
		hold("dash", float(next.dash))
		hold("crouch", float(tick.crouch or tick.rise < 0))
		hold("run", float(tick.run))
		await physics_frame
		result.feet.append(from_godot(player.global_position))
	await process_frame
	await process_frame
	var meshes := level.get_node("Visuals").find_children("*", "MeshInstance3D", true, false)
	result.shown = {}
	for mesh: MeshInstance3D in meshes.filter(func(each: MeshInstance3D) -> bool: return each.layers):
		result.shown.get_or_add(mesh.name, []).append(from_godot(mesh.global_transform * mesh.get_aabb().get_center()))
	result.status = level.get_node("Display/Status").text
	results.append(result)
	for action: StringName in ["move_forward", "jump", "dash", "crouch", "run"]:
		hold(action, 0.0)
	level.free()


func hold(action: StringName, strength: float) -> void:
	if not InputMap.has_action(action) or strength == Input.get_action_strength(action):
		return
	if strength:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)


func to_godot(point: Array) -> Vector3:
	return Vector3(point[0], point[2], -point[1])


func from_godot(point: Vector3) -> Array:
	return [point.x, -point.z, point.y]
